package org.placewright.app.condor;

import java.util.ArrayList;
import java.util.List;
import org.placewright.app.support.Draw;

/** Submit files that are drawn from the commands, macros and forms of queue that bear on a match. Their jobs end at once. */
final class RandomSubmitFile {
    /** The content of the file items.txt. */
    static final String ITEMS = "1, 300\n2 1500\n5,2G\n";

    private RandomSubmitFile() {}

    static String vanilla(Draw draw) {
        List<String> lines = commands(draw);
        draw.sometimes(
                25,
                lines,
                draw.of(
                        "universe = docker\ndocker_image = debian",
                        "container_image = image.sif\ntransfer_container = false",
                        "universe = java\narguments = Main",
                        "transfer_input_files = https://data.example.org/a"));
        draw.sometimes(
                40,
                lines,
                draw.of(
                        "request_memory = 2 GiB",
                        "requirements = Rack = 1",
                        "request_cpus = 2 # two",
                        "universe = standard",
                        "+Project = two words",
                        "when_to_transfer_output = ON_EXIT_OR_EVICT"));
        lines.add(draw.oneIn(3) ? several(draw) : "queue");
        return String.join("\n", lines) + "\n";
    }

    static String parallel(Draw draw) {
        List<String> lines = new ArrayList<>(List.of(
                "executable = /bin/true", "universe = parallel", "machine_count = " + draw.of(2, 2, 3, 4, 6, 9)));
        draw.sometimes(2, lines, "request_cpus = " + draw.of(1, 2, 4));
        draw.sometimes(2, lines, "request_memory = " + draw.of("400", "1G"));
        draw.sometimes(4, lines, "requirements = Rack != " + draw.upTo(3));
        draw.sometimes(3, lines, "+WantParallelSchedulingGroups = True");
        return String.join("\n", lines) + "\nqueue\n";
    }

    private static List<String> commands(Draw draw) {
        List<String> lines = new ArrayList<>(List.of("executable = /bin/true"));
        draw.sometimes(
                2,
                lines,
                draw.of("request_cpus", "request_cpus", "RequestCpus", "+RequestCpus") + " = "
                        + draw.of("1", "2", "2", "3", "4", "8", "1 + 1", "$(cores:2)"));
        draw.sometimes(
                2,
                lines,
                "request_memory = "
                        + draw.of(
                                "100",
                                "500M",
                                "1000",
                                "1024 MB",
                                "1.5G",
                                "2gb",
                                "3900",
                                "4000",
                                "900000k",
                                "9 GB",
                                "RequestCpus * 900",
                                "max({600, 2 * 512})",
                                "TARGET.TotalSlotMemory / 2"));
        draw.sometimes(6, lines, "request_disk = " + draw.of("1000", "100M", "1.4GB", "5G", "20G"));
        if (draw.oneIn(5)) {
            lines.add("request_gpus = " + draw.of(0, 1, 1, 1, 2, 3));
            draw.sometimes(
                    2,
                    lines,
                    draw.of(
                            "require_gpus = Capability > 7.2",
                            "require_gpus = regexp(\"V100\", DeviceName)",
                            "require_gpus = ECCEnabled",
                            "gpus_minimum_capability = 7.0",
                            "gpus_maximum_capability = 7.0",
                            "gpus_minimum_memory = 20G"));
        }
        draw.sometimes(10, lines, "request_fpga = " + draw.of(0, 1, 3));
        draw.sometimes(2, lines, "requirements = " + requirements(draw, 2));
        draw.sometimes(5, lines, "accounting_group = " + draw.of("physics", "bio"));
        draw.sometimes(4, lines, draw.of("+", "MY.") + "Project = \"" + draw.of("physics", "Bio", "bio") + "\"");
        draw.sometimes(5, lines, "+Hours = " + draw.of(1, 5, 48));
        draw.sometimes(5, lines, "+IsShort = " + draw.of("true", "false"));
        draw.sometimes(5, lines, "should_transfer_files = " + draw.of("YES", "NO", "IF_NEEDED"));
        draw.sometimes(8, lines, "rank = " + draw.of("Memory", "Rack", "-TotalCpus"));
        draw.sometimes(8, lines, "cores = " + draw.of(1, 4));
        draw.sometimes(
                12,
                lines,
                "if " + draw.of("defined cores", "version >= 23.10", "! $(small:false)")
                        + "\nrequest_memory = 1800\nelse\nrequest_memory = 200\nendif");
        return lines;
    }

    private static String requirements(Draw draw, int depth) {
        if (depth > 0 && draw.oneIn(2)) {
            return draw.of("", "", "", "!") + "(" + requirements(draw, depth - 1)
                    + draw.of(" && ", " || ", " || \\\n    ") + requirements(draw, depth - 1) + ")";
        }
        return draw.of(
                "Rack " + draw.of("==", "!=", ">=", "<") + " " + draw.upTo(3),
                draw.of(
                        "HasScratch",
                        "TARGET.HasScratch =?= true",
                        "HasScratch =!= true",
                        "HasScratch == false",
                        "Big",
                        "Quick",
                        "isUndefined(Lab)"),
                "Lab " + draw.of("==", "=?=", "!=", "=!=", "is") + " \"" + draw.of("physics", "bio", "Bio") + "\"",
                "Machine " + draw.of("==", "!=") + " \"m" + draw.upTo(4) + draw.of(".example.org", ".example.org", "")
                        + "\"",
                draw.of(
                        "regexp(\"^m[12]\", Machine)",
                        "regexp(\"SLOT2@\", Name, \"i\")",
                        "substr(Machine, 1, 1) == \"3\"",
                        "member(Rack, {1, 3})"),
                "stringList" + draw.of("", "I") + "Member(\"" + draw.of("R", "r", "matlab") + "\", Software)",
                draw.of(
                        "TotalCpus >= 8",
                        "TotalMemory / TotalCpus > 1000",
                        "TotalGPUs > 0",
                        "SlotID == 2",
                        "MaxJobHours >= 12",
                        "GPUs_Capability >= 7.5"),
                draw.of(
                        "OpSys == \"LINUX\"",
                        "OpSysMajorVer >= 9",
                        "Arch == \"aarch64\"",
                        "OpSysAndVer == \"CentOS7\"",
                        "versionGE(split(CondorVersion)[1], \"9.0\")"),
                draw.of(
                        "Memory >= 2000",
                        "Cpus >= 2",
                        "TARGET.Disk > 100",
                        "SlotType == \"Static\"",
                        "PartitionableSlot",
                        "TARGET.Lab == MY.Project"));
    }

    private static String several(Draw draw) {
        return draw.of(
                "queue 2",
                "request_cpus = $(n)\nqueue n in "
                        + draw.of("1, 3", "(1 2 6)", "(\n2\n# 4\n5\n)", "[1:] (1, 2, 4)", "[::2] 1 2 9"),
                "request_memory = $(mem)\nrequest_cpus = $(n)\nqueue n,mem from "
                        + draw.of("items.txt", "(\n1, 700\n2 3G\n)", "[-2:] items.txt"),
                "size = $(Process) * 2 + 1\nrequest_cpus = $INT(size)\nqueue 3",
                "request_memory = $CHOICE(Step, 200, 2500)\nqueue 1 + 1",
                "requirements = Rack == $(Item)\nqueue in 1, 2, 3",
                "n = 1\nrequest_cpus = $(n)\nn = $(n) + 2\nqueue",
                "queue\nrequest_memory = 3000\nqueue",
                "+Project = \"$Fn(f)\"\nqueue f in data/physics.in data/Bio.in",
                "request_memory = 1$(Step)00\nqueue 2 f matching files *.txt");
    }
}
