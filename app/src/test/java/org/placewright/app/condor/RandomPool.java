package org.placewright.app.condor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.placewright.app.support.Draw;

/** A small pool that is drawn from a seed: its machines' slots, attributes and policies, and the configuration of its submit host. */
record RandomPool(String head, Map<String, String> machines) {
    private static final String FOR_EVERY_HOST =
            "UPDATE_INTERVAL = 4\nNEGOTIATOR_INTERVAL = 1\nMAX_NEGOTIATOR_LOG = 0\n";

    static RandomPool of(Draw draw) {
        List<String> head = new ArrayList<>(List.of(FOR_EVERY_HOST));
        draw.sometimes(5, head, "APPEND_REQUIREMENTS = " + draw.of("TARGET.Rack =!= 3", "TotalCpus > 2"));
        draw.sometimes(4, head, "JOB_DEFAULT_REQUESTMEMORY = " + draw.of("700", "1500", "RequestCpus * 600"));
        draw.sometimes(6, head, "SUBMIT_DEFAULT_SHOULD_TRANSFER_FILES = YES");
        Map<String, String> machines = new TreeMap<>();
        for (int number = 2 + draw.upTo(2); number > 0; number--) {
            machines.put("m" + number, FOR_EVERY_HOST + machine(draw));
        }
        return new RandomPool(String.join("\n", head) + "\n", machines);
    }

    private static String machine(Draw draw) {
        int cores = draw.of(2, 4, 4, 8, 12);
        List<String> lines = new ArrayList<>(List.of(
                "NUM_CPUS = " + cores,
                "MEMORY = " + cores * draw.of(500, 1000, 1024, 2048),
                "DISK = " + draw.of(4_000_000, 12_000_000)));
        boolean hasGpus = draw.oneIn(3);
        if (hasGpus) {
            lines.add("MACHINE_RESOURCE_INVENTORY_GPUs = $(LIBEXEC)/condor_gpu_discovery -simulate:"
                    + draw.of("2,2", "3,1", "2,2,3,1", "1,2") + " -properties");
        }
        draw.sometimes(4, lines, "MACHINE_RESOURCE_Fpga = " + draw.of(2, 4));
        lines.add(
                switch (draw.upTo(6)) {
                    case 1 -> "use FEATURE : StaticSlots";
                    case 2 -> "SLOT_TYPE_1 = cpus=50%, memory=50%\nNUM_SLOTS_TYPE_1 = 2";
                    case 3 ->
                        "SLOT_TYPE_1 = cpus=50%, memory=25%\nNUM_SLOTS_TYPE_1 = 1\nSLOT_TYPE_1_PARTITIONABLE = true\nSLOT_TYPE_2 = cpus=1, memory=70%\nNUM_SLOTS_TYPE_2 = 1\n"
                                + (draw.oneIn(2) ? "SLOT_TYPE_2_START = " + policy(draw) : "");
                    case 4 ->
                        draw.oneIn(2)
                                ? "SLOT_TYPE_1 = cpus=50%, memory=50%\nNUM_SLOTS_TYPE_1 = 2\nSLOT_TYPE_1_PARTITIONABLE = true"
                                : "";
                    default -> "";
                });
        List<String> attributes = new ArrayList<>(List.of("Rack = " + draw.upTo(3), "Big = TotalMemory > 6000"));
        draw.sometimes(2, attributes, "HasScratch = " + draw.of("true", "false"));
        draw.sometimes(2, attributes, "Lab = \"" + draw.of("physics", "Bio") + "\"");
        draw.sometimes(3, attributes, "Software = \"" + draw.of("matlab,R", "gaussian, R") + "\"");
        draw.sometimes(3, attributes, "MaxJobHours = " + draw.of(2, 24));
        if (!draw.oneIn(4)) {
            attributes.addAll(List.of(
                    "DedicatedScheduler = \"DedicatedScheduler@head.example.org\"",
                    "ParallelSchedulingGroup = \"g" + draw.upTo(2) + "\""));
        }
        lines.addAll(attributes);
        lines.add("STARTD_ATTRS = Quick "
                + attributes.stream().map(line -> line.split(" ", 2)[0]).collect(Collectors.joining(" ")));
        draw.sometimes(4, lines, "SLOT" + draw.upTo(2) + "_Quick = true");
        draw.sometimes(6, lines, "FILESYSTEM_DOMAIN = elsewhere.example.org");
        draw.sometimes(
                2,
                lines,
                "START = "
                        + (draw.oneIn(4)
                                ? "(" + policy(draw) + ") " + draw.of("&&", "||") + " (" + policy(draw) + ")"
                                : policy(draw)));
        return String.join("\n", lines) + "\n";
    }

    /** None refuses a dynamic slot after matching its parent. A job that meets such a policy takes every match, and starves the other trials. */
    private static String policy(Draw draw) {
        return draw.of(
                "TARGET.Owner == \"alice\"",
                "Owner =!= \"bob\" || RequestCpus == 1",
                "stringListMember(TARGET.AcctGroup, \"physics,chem\")",
                "TARGET.Project =?= Lab",
                "TARGET.RequestCpus >= 2",
                "RequestMemory <= 1024 * RequestCpus",
                "(TARGET.Hours ?: 1) <= (MaxJobHours ?: 8)",
                "ifThenElse(isUndefined(TARGET.RequestGPUs), false, TARGET.RequestGPUs > 0)",
                "SlotID > 1 || TARGET.IsShort",
                "JobUniverse =!= 11",
                "regexp(\"^(ali|car)\", TARGET.User)",
                "TARGET.IsShort =!= true",
                "Big || RequestMemory < 1000",
                "State == \"Unclaimed\" || RemoteOwner =!= undefined || Activity == \"Idle\"");
    }
}
