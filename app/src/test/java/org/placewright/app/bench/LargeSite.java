package org.placewright.app.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.format.squeue.SlurmJobs;

/**
 * Stand-ins for scontrol and squeue that answer for a full cluster with a deep queue. The records of nodes, partitions and the
 * site's rules are those recorded from Slurm 24.11, with other names and figures, and the jobs have whichever columns we ask for.
 */
final class LargeSite {
    private static final int CORES = 64;
    private static final int MEMORY = 256_000;
    private static final int NODES_A_LEAF = 20;
    private static final String DELIMITER = "|0123abcd|";

    /** The heading that squeue 24.11 gives each option, where it is not the option in capitals. */
    private static final Map<String, String> HEADINGS = Stream.of("""
            JobArrayID=JOBID UserName=USER PriorityLong=PRIORITY TimeLimit=TIME_LIMIT SubmitTime=SUBMIT_TIME EligibleTime=ELIGIBLE_TIME
            StartTime=START_TIME EndTime=END_TIME NumNodes=NODES NumCPUs=CPUS NumTasks=TASKS NTPerNode=NTASKS_PER_NODE MinMemory=MIN_MEMORY
            ReqNodes=REQ_NODES ExcNodes=EXC_NODES Feature=FEATURES OverSubscribe=OVER_SUBSCRIBE Exclusive=""".split("\\s+", -1))
            .map(pair -> pair.split("=", -1))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));

    private final Path folder;
    private final int nodes;
    private final Random random = new Random(4);
    private final long now = Instant.now().getEpochSecond();
    private final List<String> options = Stream.of(SlurmJobs.command("")
                    .get(SlurmJobs.command("").size() - 1)
                    .replaceAll("--Format=|:", "")
                    .split(",", -1))
            .toList();
    private final StringBuilder listing = new StringBuilder();
    private final StringBuilder details = new StringBuilder();
    private final int[][] inUse;
    private int lastId = 1_000_000;

    private LargeSite(Path folder, int nodes) {
        this.folder = folder;
        this.nodes = nodes;
        inUse = new int[nodes + 1][3];
    }

    /** Returns the folder of the programs. A fifth of the nodes have GPUs, and about three jobs run on each node. The operator gives the waiting jobs from the running ones. */
    static Path write(Path folder, int nodes, IntUnaryOperator waitingBeside) throws IOException {
        LargeSite site = new LargeSite(Files.createDirectories(folder), nodes);
        site.writeJobs(waitingBeside);
        site.writeCluster();
        Path recorded = Prerequisites.data("recorded/slurm/24.11");
        site.program("sacct", "echo 'JobID|State|Submit|Start|End'");
        site.program("squeue", "cat " + folder.resolve("jobs"));
        site.program("sshare", "case \"$*\" in -U*) echo root;; *) cat " + recorded.resolve("sshare.txt") + ";; esac");
        site.program(
                "sacctmgr",
                "case \"$*\" in *assoc*) cat R/sacctmgr-assoc.txt;; *qos*) cat R/sacctmgr-qos.txt;; esac"
                        .replace("R/", recorded + "/"));
        site.program("scontrol", """
                case "$*" in
                *nodes) cat F/nodes;; *partitions) cat F/partitions;; *topology) cat F/topology;; *jobs) cat F/details;;
                *config) sed '/^SchedulerParameters/s/= .*/= (null)/; /^MaxArraySize/s/= .*/= 100001/; /^MaxJobCount/s/= .*/= 500000/' R/scontrol-config.txt;; *licenses) cat R/scontrol-licenses.txt;; *reservations) echo No reservations in the system;;
                esac""".replace(" R/", " " + recorded + "/").replace(" F/", " " + folder + "/"));
        return folder.resolve("bin");
    }

    private void program(String name, String script) throws IOException {
        Path file = Files.createDirectories(folder.resolve("bin")).resolve(name);
        Files.setPosixFilePermissions(
                Files.writeString(file, "#!/bin/sh\n" + script + "\n"), PosixFilePermissions.fromString("rwx------"));
    }

    private boolean hasGpus(int node) {
        return node <= nodes / 5;
    }

    private static String name(int node) {
        return "cn%05d".formatted(node);
    }

    private void writeJobs(IntUnaryOperator waitingBeside) throws IOException {
        options.forEach(option -> listing.append(HEADINGS.getOrDefault(
                        option, option.toUpperCase(Locale.ROOT).replace('-', '_')))
                .append(DELIMITER));
        listing.append('\n');
        int first = lastId;
        for (int node = 1; node <= nodes; ) {
            int width =
                    random.nextInt(10) == 0 && !hasGpus(node) ? Math.min(2 << random.nextInt(4), nodes - node + 1) : 1;
            for (int cores = width > 1 ? CORES : 8 << random.nextInt(2);
                    inUse[node][0] + cores <= CORES && inUse[node][2] < 4; ) {
                running(node, width, cores);
            }
            node += width;
        }
        IntStream.range(0, waitingBeside.applyAsInt(lastId - first)).forEach(job -> waiting());
        Files.writeString(folder.resolve("jobs"), listing);
        Files.writeString(folder.resolve("details"), details);
    }

    private void running(int node, int width, int cores) {
        int gpus = hasGpus(node) ? 1 : 0;
        int memory = 1000 * (1 + random.nextInt(4));
        Map<String, Object> job = job(width, cores, memory, gpus);
        String list = width == 1 ? name(node) : "cn[%05d-%05d]".formatted(node, node + width - 1);
        long start = now - random.nextInt(3500);
        job.putAll(Map.of(
                "State", "RUNNING", "Reason", "None", "NodeList", list, "StartTime", start, "EndTime", start + 86_400));
        details.append("     Nodes=%s CPU_IDs=%d-%d Mem=%d GRES=%s\n"
                .formatted(
                        list,
                        inUse[node][0],
                        inUse[node][0] + cores - 1,
                        cores * memory,
                        gpus > 0 ? "gpu:a100:1(IDX:" + inUse[node][2] + ")" : ""));
        for (int at = node; at < node + width; at++) {
            inUse[at][0] += cores;
            inUse[at][1] += cores * memory;
            inUse[at][2] += gpus;
        }
        add(job);
    }

    private void waiting() {
        Map<String, Object> job = job(
                pick(1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 4, 8, 16, 32),
                pick(1, 2, 4, 8, 16, 32, 40),
                100 * (5 + random.nextInt(36)),
                random.nextInt(10) < 3 ? pick(1, 2, 4) : 0);
        job.put(
                "Reason",
                pick(
                        "Priority",
                        "Priority",
                        "Priority",
                        "Priority",
                        "Priority",
                        "Dependency",
                        "QOSMaxJobsPerUserLimit",
                        "JobHeldUser"));
        if (job.get("Reason").equals("Dependency")) {
            job.put("Dependency", "afterok:" + (lastId - 1 - random.nextInt(20)) + "(unfulfilled)");
        }
        job.put(
                "Feature",
                job.get("Partition").equals("gpu")
                        ? "(null)"
                        : pick("(null)", "(null)", "(null)", "ib", "rome", "rome|milan"));
        add(job);
    }

    private Map<String, Object> job(int width, int cores, int memory, int gpus) {
        int user = random.nextInt(300);
        int cpus = width * cores;
        long submitted = now - 200_000 + (++lastId - 1_000_000);
        Map<String, Object> job = new HashMap<>(Map.of(
                "JobArrayID",
                lastId,
                "State",
                "PENDING",
                "Partition",
                gpus > 0 ? "gpu" : "batch",
                "UserName",
                "u" + user,
                "Account",
                "a" + user / 10,
                "QOS",
                "normal",
                "PriorityLong",
                1 + random.nextInt(20_000),
                "SubmitTime",
                submitted,
                "EligibleTime",
                submitted,
                "Name",
                "job" + lastId));
        job.putAll(Map.of(
                "NumNodes",
                width,
                "NumCPUs",
                cpus,
                "NumTasks",
                cpus,
                "NTPerNode",
                0,
                "MinMemory",
                memory + "M",
                "Requeue",
                1,
                "OverSubscribe",
                "OK",
                "TimeLimit",
                pick("1:00:00", "2:00:00", "4:00:00", "8:00:00", "12:00:00", "1-00:00:00"),
                "tres-alloc",
                "cpu=%d,mem=%dM,node=%d,billing=%d%s"
                        .formatted(cpus, cpus * memory, width, cpus, gpus > 0 ? ",gres/gpu=" + width * gpus : ""),
                "tres-per-node",
                gpus > 0 ? "gres/gpu:" + pick("", "a100:") + gpus : "N/A"));
        Stream.of("NodeList", "ReqNodes", "ExcNodes", "Exclusive").forEach(option -> job.put(option, ""));
        Stream.of("Dependency", "Reservation", "Licenses", "Feature").forEach(option -> job.put(option, "(null)"));
        details.append("JobId=")
                .append(lastId)
                .append(" JobName=job")
                .append(lastId)
                .append('\n');
        return job;
    }

    private void add(Map<String, Object> job) {
        options.forEach(
                option -> listing.append(job.getOrDefault(option, "N/A")).append(DELIMITER));
        listing.append('\n');
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private int pick(int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private void writeCluster() throws IOException {
        String recorded = Files.readString(Prerequisites.data("recorded/slurm/24.11/scontrol-nodes.txt"));
        String plain = record(recorded, "NodeName=c01 ");
        String withGpus = record(recorded, "NodeName=g3 ");
        StringBuilder text = new StringBuilder();
        for (int node = 1; node <= nodes; node++) {
            int[] use = inUse[node];
            String gpus = hasGpus(node) ? ",gres/gpu=" : "";
            text.append((hasGpus(node)
                            ? withGpus.replace(
                                    "Gres=gpu:a100:4",
                                    "Gres=gpu:a100:4(S:0-1)\n   GresDrain=N/A\n   GresUsed=gpu:a100:" + use[2]
                                            + "(IDX:0-3)")
                            : plain)
                    .replaceAll("\\b(c01|g3)\\b|127.0.0.1", name(node))
                    .replace("CoresPerSocket=8", "CoresPerSocket=" + CORES / 2)
                    .replaceAll(
                            "CPUAlloc=.*",
                            "CPUAlloc=%d CPUEfctv=%d CPUTot=%d CPULoad=%d.17"
                                    .formatted(use[0], CORES, CORES, random.nextInt(CORES)))
                    .replaceAll(
                            "RealMemory=\\d+ AllocMem=\\d+ FreeMem=\\S+",
                            "RealMemory=%d AllocMem=%d FreeMem=%d".formatted(MEMORY, use[1], random.nextInt(MEMORY)))
                    .replace("Features=ib", "Features=ib," + (node / 32 % 2 == 0 ? "rome" : "milan"))
                    .replaceAll(
                            "CfgTRES=.*",
                            "CfgTRES=cpu=%d,mem=%dM,billing=%d%s"
                                    .formatted(CORES, MEMORY, CORES, gpus.isEmpty() ? "" : gpus + 4))
                    .replaceAll(
                            "AllocTRES=.*",
                            "AllocTRES=cpu=%d,mem=%dM%s"
                                    .formatted(use[0], use[1], gpus.isEmpty() ? "" : gpus + use[2])));
        }
        Files.writeString(folder.resolve("nodes"), text);
        Files.writeString(
                folder.resolve("partitions"),
                Files.readString(Prerequisites.data("recorded/slurm/24.11/scontrol-partitions.txt"))
                        .replace("c[01-16]", "cn[%05d-%05d]".formatted(nodes / 5 + 1, nodes))
                        .replace("g[1-3],m1", "cn[00001-%05d]".formatted(nodes / 5))
                        .replace("AllowAccounts=chem", "AllowAccounts=ALL"));
        int leaves = nodes / NODES_A_LEAF;
        Files.writeString(
                folder.resolve("topology"),
                IntStream.range(0, leaves)
                        .mapToObj(leaf -> "SwitchName=leaf%d Level=0 LinkSpeed=1 Nodes=cn[%05d-%05d]\n"
                                .formatted(leaf, leaf * NODES_A_LEAF + 1, (leaf + 1) * NODES_A_LEAF))
                        .collect(Collectors.joining(
                                "",
                                "",
                                "SwitchName=top Level=1 LinkSpeed=1 Nodes=cn[00001-%05d] Switches=leaf[0-%d]\n"
                                        .formatted(nodes, leaves - 1))));
    }

    private static String record(String records, String start) {
        int at = records.indexOf(start);
        return records.substring(at, records.indexOf("\n\n", at) + 2);
    }
}
