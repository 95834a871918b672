package org.placewright.app.support;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;

/** A file of each format that is as large as wanted in one dimension. Each but a log has at least that many nodes, queues or the like. */
@SuppressWarnings("ImmutableEnumChecker")
public enum LargeInput {
    SLURM_LINES("slurm.conf", "", i -> "NodeName=" + name(i) + "\n"),
    SLURM_LONG_LINE("slurm.conf", "NodeName=a", i -> "," + name(i), " CPUs=2\n"),
    SLURM_CONTINUED_LINE("slurm.conf", "NodeName=a", i -> ",\\\n" + name(i), " CPUs=2\n"),
    SLURM_LONG_BRACKET("slurm.conf", "NodeName=n[0", i -> "," + (2 * i + 2), "]\n"),
    SLURM_SWITCHES("topology.conf", "", i -> "SwitchName=s" + i + " Nodes=" + name(i) + "\n"),
    SLURM_TOPOLOGY_YAML(
            "topology.yaml",
            "- topology: t\n  tree:\n    switches:\n",
            i -> "      - switch: s" + i + "\n        nodes: " + name(i) + "\n"),
    SCONTROL("nodes.txt", "", i -> "NodeName=" + name(i) + "\n   CPUTot=1 RealMemory=1 State=IDLE Weight=1\n\n"),
    SLURM_JSON(
            "nodes.json",
            "{\"nodes\": [{\"name\":\"a\",\"cpus\":1,\"real_memory\":1}",
            i -> ",{\"name\":\"" + name(i) + "\",\"cpus\":1,\"real_memory\":1}",
            "]}\n"),
    SINFO_JSON(
            "sinfo.json",
            "{\"sinfo\": [{\"partition\":{\"name\":\"p\"},\"cpus\":{\"minimum\":1},\"nodes\":{\"nodes\":[\"a\"",
            i -> ",\"" + name(i) + "\"",
            "]}}]}\n"),
    PBSNODES("pbsnodes.txt", "", i -> name(i) + "\n     Mom = m" + i + "\n     state = free\n\n"),
    PBS_JSON(
            "pbsnodes.json",
            "{\"pbs_version\":\"23\",\"nodes\":{\"a\":{\"state\":\"free\"}",
            i -> ",\n\"" + name(i) + "\":{\"state\":\"free\"}",
            "}}\n"),
    QMGR_LINES("qmgr.txt", "create resource r\n", i -> "create node " + name(i) + "\n"),
    QMGR_LONG_LINE("qmgr.txt", "create resource r\ncreate node a", i -> "," + name(i), "\n"),
    TORQUE_NODES("nodes", "", i -> name(i) + " np=1\n"),
    TORQUE_XML("pbsnodes.xml", "<Data>", i -> "<Node><name>" + name(i) + "</name><np>1</np></Node>", "</Data>\n"),
    CONDOR_ADS("status.txt", "", i -> "Machine = \"" + name(i) + "\"\nTotalCpus = 1\n\n"),
    CONDOR_JSON(
            "status.json",
            "[{\"Machine\":\"a\",\"TotalCpus\":1}",
            i -> ",\n{\"Machine\":\"" + name(i) + "\",\"TotalCpus\":1}",
            "]\n"),
    CSV_ROWS("nodes.csv", "cores,name,comment\n", i -> "8," + name(i) + ",bought with the second lot\n"),
    CSV_LONG_CELL("nodes.csv", "name,cores\n\"a", i -> "," + name(i), "\",8\n"),
    YAML_ENTRIES("site.yaml", "nodes:\n", i -> "  - names: " + name(i) + "\n    cores: 2\n"),
    YAML_ITEMS("site.yaml", "nodes:\n", i -> "  - " + name(i) + "\n"),
    YAML_LONG_SCALAR("site.yaml", "nodes:\n  - names: a", i -> "," + name(i), "\n"),
    YAML_LONG_LIST("site.yaml", "nodes:\n  - names: [a", i -> ", " + name(i), "]\n"),
    JSON_ENTRIES(
            "site.json", "{\"placewright\": 1, \"nodes\": [\"a\"", i -> ",\n{\"names\":\"" + name(i) + "\"}", "]}\n"),
    JSON_LONG_STRING("site.json", "{\"placewright\": 1, \"nodes\": [{\"names\":\"a", i -> "," + name(i), "\"}]}\n"),
    IBNETDISCOVER(
            "scan.txt",
            "",
            i -> (i % 32 > 0 ? "" : "Switch 32 \"s" + i / 32 + "\"\n\n") + "Hca 1 \"" + name(i) + "\"\n[1] \"s" + i / 32
                    + "\"[" + (i % 32 + 1) + "]\n\n"),
    IBLINKINFO(
            "scan.txt",
            "",
            i -> (i % 32 > 0 ? "" : "Switch: 0x" + (i / 32 + 1) + " s" + i / 32 + ":\n") + "0 " + (i % 32 + 1)
                    + "[  ] ==( 4X 2.5 Gbps Active/ LinkUp)==> 0 1[  ] \"" + name(i) + " HCA-1\" ( )\n"),
    OPA_LINKS(
            "links.txt",
            "",
            i -> "0x1" + i + ";1;FI;" + name(i) + ";0x2" + i / 32 + ";" + (i % 32 + 1) + ";SW;s" + i / 32 + "\n"),
    OPA_EXTRACT(
            "links.txt",
            "Rate;Port.NodeDesc;Port.PortNum;Port.NodeDesc;Port.PortNum\n",
            i -> "100g;" + name(i) + " hfi1_0;1;s" + i / 32 + ";" + (i % 32 + 1) + "\n"),

    SLURM_PARTITIONS("slurm.conf", "", i -> "NodeName=n" + i + "\nPartitionName=p" + i + " Nodes=n" + i + "\n"),
    SLURM_FEATURES("slurm.conf", "", i -> "NodeName=n" + i + " Features=f" + i + "\n"),
    SLURM_FEATURES_OF_ONE("slurm.conf", "NodeName=n[1-2] Features=f", i -> ",f" + i, "\n"),
    SLURM_NODE_SETS(
            "slurm.conf", "", i -> "NodeName=n" + i + " Features=f" + i + "\nNodeSet=s" + i + " Feature=f" + i + "\n"),
    SLURM_GRES(
            "slurm.conf",
            "GresTypes=gpu\n",
            i -> "NodeName=n" + i + " Gres=gpu:1 RealMemory=" + (i + 1) + "\nNodeName=n" + i
                    + " Name=gpu File=/dev/nvidia0\n"),
    SLURM_TREE(
            "topology.conf",
            "",
            i -> "SwitchName=s" + i + " Nodes=n" + i + "\n"
                    + (i % 16 > 0 ? "" : "SwitchName=t" + i + " Switches=s[" + i + "-" + (i + 15) + "]\n")),
    SLURM_BLOCKS("topology.conf", "", i -> "BlockName=b" + i + " Nodes=n" + i + "\n"),
    SLURM_COMMENTS("slurm.conf", "NodeName=a\n", i -> "# a comment\n\n"),
    SCONTROL_PARTITIONS(
            "partitions.txt",
            "",
            i -> "PartitionName=p" + i + "\n   AllowGroups=ALL QoS=N/A\n   Nodes=n" + i
                    + "\n   State=UP TotalCPUs=1 TotalNodes=1\n\n"),
    SCONTROL_LONG_REASON(
            "nodes.txt",
            "NodeName=a\n   CPUTot=1 RealMemory=1 State=DOWN Weight=1\n   Reason=x",
            i -> " Reason=y\nand more",
            "\n\n"),
    SESSION_OF_COMMANDS(
            "session.txt",
            "",
            i -> "[root@head ~]# scontrol show node n" + i + "\nNodeName=n" + i
                    + "\n   CPUTot=1 RealMemory=1 State=IDLE Weight=1\n\n"),
    LONG_BANNER(
            "session.txt",
            "",
            i -> "Welcome to the cluster\n\n\n",
            "NodeName=a\n   CPUTot=1 RealMemory=1 State=IDLE Weight=1\n"),
    BLANK_LINES(
            "pbsnodes.txt",
            "a\n     Mom = a\n     state = free\n",
            i -> "\n \n",
            "b\n     Mom = b\n     state = free\n"),
    PBS_LONG_COMMENT(
            "pbsnodes.txt",
            "a\n     Mom = a\n     state = free\n     comment = x\n",
            i -> "\tand some more words\n",
            "\n"),
    PBS_QUEUES(
            "qmgr.txt",
            "create resource r\n",
            i -> "create queue q" + i + " queue_type = Execution\ncreate node n" + i + " queue = q" + i + "\n"),
    PBS_RESOURCES(
            "qmgr.txt",
            "",
            i -> "create resource r" + i + " type = boolean, flag = h\ncreate node n" + i + " resources_available.r" + i
                    + " = True\n"),
    PBS_SETS(
            "qmgr.txt",
            "create resource sw type = string_array, flag = h\nset server node_group_key = sw\nset server node_group_enable = True\n",
            i -> "create node n" + i + " resources_available.sw = s" + i + "\n"),
    PBS_APPENDED_VALUES(
            "qmgr.txt",
            "create resource r\ncreate node a\ncreate queue q\n",
            i -> "set queue q acl_users += u" + i + "\n"),
    TORQUE_PROPERTIES("nodes", "", i -> "n" + i + " np=1 p" + i + "\n"),
    TORQUE_PROPERTIES_OF_ONE("nodes", "n np=1", i -> " p" + i, "\n"),
    TORQUE_QUEUES(
            "qmgr.txt",
            "",
            i -> "create node n" + i + " np = 1, properties = p" + i + "\ncreate queue q" + i
                    + " resources_default.neednodes = p" + i + "\n"),
    CONDOR_SLOTS_OF_ONE("status.txt", "", i -> "Machine = \"a\"\nName = \"slot" + i + "@a\"\nTotalCpus = 1\n\n"),
    CONDOR_ATTRIBUTES("status.txt", "Machine = \"a\"\nTotalCpus = 1\n", i -> "Has" + i + " = true\n"),
    CSV_TAGS("nodes.csv", "name,tags,queues,switch\n", i -> "n" + i + ",t" + i + ",q" + i + ",s" + i + "\n"),
    CSV_CABLES("links.csv", "from,to\n", i -> "s" + i / 16 + ",s" + (i + 1) + "\n"),
    YAML_TAGS("site.yaml", "nodes: n[0-99]\ntags:\n", i -> "  t" + i + ": n" + i % 100 + "\n"),
    YAML_QUEUES("site.yaml", "nodes: n[0-99]\nqueues:\n", i -> "  q" + i + ": n" + i % 100 + "\n"),
    YAML_SETS("site.yaml", "nodes: n[0-99]\nsets:\n", i -> "  s" + i + ": n" + i % 100 + "\n"),
    YAML_SWITCHES("site.yaml", "nodes: a\nswitches:\n", i -> "  - names: s" + name(i) + "\n"),

    SWF("log.swf", "", i -> (i + 1) + " " + i + " 0 10 1 -1 -1 1 10 -1 1 " + i + " -1 -1 -1 -1 -1 -1\n"),
    SACCT(
            "log.txt",
            "JobID|User|Submit|Start|End|NCPUS\n",
            i -> i + "|u" + i + "|2025-01-01T00:00:00|2025-01-01T00:00:00|2025-01-01T00:10:00|1\n"),
    SACCT_BAD_VALUES("log.txt", "JobID|Submit|Start|End|NCPUS\n0|1|1|2|1\n", i -> i + "|1|1|2|x" + i + "\n"),
    PBS_LOG("log.txt", "", i -> "01/01/2025 01:00:00;E;" + i + ";user=u etime=1 start=1 end=2 exec_host=n/0\n"),
    PBS_LOG_LONG_RECORD(
            "log.txt",
            "01/01/2025 01:00:00;E;1;user=u etime=1 start=1 end=2 exec_host=a/0",
            i -> "+" + name(i) + "/0",
            "\n");

    private final String fileName;
    private final String start;
    private final IntFunction<String> part;
    private final String end;

    LargeInput(String fileName, String start, IntFunction<String> part) {
        this(fileName, start, part, "");
    }

    LargeInput(String fileName, String start, IntFunction<String> part, String end) {
        this.fileName = fileName;
        this.start = start;
        this.part = part;
        this.end = end;
    }

    /** Whether it grows only by its number of nodes. */
    public boolean growsByNodes() {
        return compareTo(SLURM_PARTITIONS) < 0;
    }

    public boolean isLog() {
        return fileName.startsWith("log.");
    }

    public Path write(Path folder, int size) throws IOException {
        Path file = folder.resolve(fileName);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(start);
            for (int i = 0; i < size; i++) {
                out.write(part.apply(i));
            }
            out.write(end);
        }
        return file;
    }

    /** Names that do not fold, as those of cloud instances. */
    private static String name(int i) {
        return "i-" + Long.toHexString(i * 0x9E3779B1L & 0xFFFF_FFFFL) + "x";
    }
}
