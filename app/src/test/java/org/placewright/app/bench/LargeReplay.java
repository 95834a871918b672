package org.placewright.app.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.app.support.Outcome;

/** A made-up workload of 600,000 jobs on a site of ARCHER2's size: 5,860 whole nodes, 400 users in 40 accounts, and limits on each user. */
final class LargeReplay {
    private static final int NODES = 5_860;
    private static final int CORES = 128;
    private static final int JOBS = 600_000;
    private static final int USERS = 400;
    private static final double LOAD = 0.92;

    private LargeReplay() {}

    static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
        Path folder = write(Files.createDirectories(bench.file("large-replay")));
        Path site = bench.file("large-replay.yaml");
        Path plain = bench.file("large-replay-plain.yaml");
        bench.run(
                "import",
                folder.resolve("slurm.conf"),
                folder.resolve("nodes.conf"),
                folder.resolve("topology.conf"),
                folder.resolve("qos.txt"),
                folder.resolve("assoc.txt"),
                "-o",
                site);
        bench.run("import", folder.resolve("nodes.conf"), folder.resolve("topology.conf"), "-o", plain);
        Bench.Run easy = bench.run(bench.product(
                "-Xmx1g",
                "simulate",
                plain,
                folder.resolve("log.txt"),
                "--policy",
                "easy",
                "--placement",
                "first-fit",
                "--json"));
        Bench.Run backfill = bench.run(bench.product("-Xmx1g", "simulate", site, folder.resolve("log.txt"), "--json"));
        assertThat(Outcome.parse(backfill.out()).get("jobs").asInt()).isEqualTo(JOBS);
        return List.of(Figure.ofTimes(
                "600,000 jobs, Slurm's ways, over easy and first-fit", backfill.seconds(), easy.seconds(), 20));
    }

    static Path write(Path folder) throws IOException {
        Files.writeString(folder.resolve("slurm.conf"), """
        ClusterName=large
        SelectType=select/cons_tres
        TopologyPlugin=topology/tree
        AccountingStorageType=accounting_storage/slurmdbd
        AccountingStorageEnforce=associations,limits,qos
        PriorityType=priority/multifactor
        PriorityDecayHalfLife=2-0
        PriorityWeightAge=500
        PriorityWeightFairshare=300
        PriorityWeightJobSize=100
        PriorityWeightQOS=10000
        """);
        Files.writeString(
                folder.resolve("nodes.conf"),
                "NodeName=n[0001-%d] CPUs=%d RealMemory=256000\nPartitionName=standard Nodes=ALL Default=YES MaxTime=1-0 OverSubscribe=EXCLUSIVE\n"
                        .formatted(NODES, CORES));
        int groups = (NODES + 127) / 128;
        Files.writeString(
                folder.resolve("topology.conf"),
                IntStream.range(0, groups)
                        .mapToObj(group -> "SwitchName=g%d Nodes=n[%04d-%04d]\n"
                                .formatted(group, 128 * group + 1, Math.min(NODES, 128 * group + 128)))
                        .collect(Collectors.joining("", "", "SwitchName=top Switches=g[0-" + (groups - 1) + "]\n")));
        Files.writeString(
                folder.resolve("qos.txt"),
                "Name|Priority|MaxWall|MaxTRESPU|MaxJobsPU\nstandard|500|1-00:00:00|node=2048|64\nshort|1000|00:20:00|node=128|4\n");
        Files.writeString(
                folder.resolve("assoc.txt"),
                Stream.of(
                                Stream.of("Cluster|Account|User|Par Name|Share|QOS", "large|root|||1|standard,short"),
                                IntStream.range(0, USERS / 10)
                                        .mapToObj(account -> "large|a%d||root|%d|standard,short"
                                                .formatted(account, 1 + account % 5)),
                                IntStream.range(0, USERS)
                                        .mapToObj(user -> "large|a%d|u%d||1|standard,short".formatted(user / 10, user)))
                        .flatMap(lines -> lines)
                        .collect(Collectors.joining("\n", "", "\n")));
        writeLog(folder.resolve("log.txt"));
        return folder;
    }

    /** Half the jobs have one node, and the rest up to 1,024. Runs last from a minute to a day, and a few users submit most. */
    private static void writeLog(Path file) throws IOException {
        Random random = new Random(2);
        int[] nodes = IntStream.range(0, JOBS)
                .map(job -> random.nextBoolean() ? 1 : (int) Math.pow(1024, Math.pow(random.nextDouble(), 2.5)))
                .toArray();
        long[] runs = IntStream.range(0, JOBS)
                .mapToLong(job -> (long) (60 * Math.pow(1400, Math.pow(random.nextDouble(), 1.5))))
                .toArray();
        double gap = IntStream.range(0, JOBS)
                        .mapToDouble(job -> (double) nodes[job] * runs[job])
                        .average()
                        .orElseThrow()
                / NODES
                / LOAD;
        double clock = 1_700_000_000;
        try (Writer log = Files.newBufferedWriter(file)) {
            log.write("JobID|User|Account|Partition|QOS|Submit|ElapsedRaw|TimelimitRaw|NNodes|NCPUS\n");
            for (int job = 0; job < JOBS; job++) {
                int user = (int) (USERS * Math.pow(random.nextDouble(), 2));
                long minutes = Math.min(1440, 10 * (long) Math.ceil(runs[job] * (1 + 3 * random.nextDouble()) / 600));
                log.write("%d|u%d|a%d|standard|%s|%d|%d|%d|%d|%d\n"
                        .formatted(
                                job + 1,
                                user,
                                user / 10,
                                minutes <= 20 && nodes[job] <= 32 ? "short" : "standard",
                                (long) clock,
                                runs[job],
                                minutes,
                                nodes[job],
                                nodes[job] * CORES));
                clock -= gap * Math.log(1 - random.nextDouble());
            }
        }
    }
}
