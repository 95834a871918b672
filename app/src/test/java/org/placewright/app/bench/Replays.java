package org.placewright.app.bench;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.format.workload.Workloads;
import org.placewright.model.job.Job;
import org.placewright.model.replay.LoggedJobs;

/** The RICC trace on 1,024 nodes of 8 cores. */
final class Replays {
    private static final int COPIES = 10;

    private Replays() {}

    static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
        Path trace = Optional.ofNullable(System.getenv("RICC"))
                .map(Path::of)
                .orElseGet(() -> Prerequisites.data("traces/RICC-2010-2.swf.gz"));
        Path cluster = bench.file("ricc.yaml");
        bench.run("generate", "fat-tree", "--fanout", "16,8,8", "--cores", "8", "-o", cluster);
        Bench.Run plain = bench.run(replay(bench, cluster, trace, "fcfs", "first-fit"));
        Bench.Run easy = bench.run(replay(bench, cluster, trace, "easy", "compact"));
        Bench.Run longer =
                bench.run(replay(bench, cluster, repeated(trace, bench.file("longer.swf.gz")), "easy", "compact"));
        return List.of(
                Figure.ofTimes("RICC, easy and compact, over fcfs and first-fit", easy.seconds(), plain.seconds(), 5),
                Figure.ofTimes("RICC ten times in a row, over once", longer.seconds(), easy.seconds(), 12));
    }

    private static ProcessBuilder replay(Bench bench, Path cluster, Path trace, String policy, String placement) {
        return bench.product(
                Bench.SMALL_HEAP, "simulate", cluster, trace, "--policy", policy, "--placement", placement, "--json");
    }

    /** Each copy begins where the last one's submissions end, so the load stays the same. */
    private static Path repeated(Path trace, Path out) throws IOException {
        List<Job> jobs = Workloads.read(trace).jobs();
        long length = jobs.get(jobs.size() - 1).submitted() + 1;
        long id = 0;
        try (Writer swf = new BufferedWriter(
                new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(out)), StandardCharsets.UTF_8))) {
            for (int copy = 0; copy < COPIES; copy++) {
                for (Job job : jobs) {
                    swf.write(++id + " " + (job.submitted() + copy * length) + " -1 " + LoggedJobs.runSeconds(job)
                            + " -1 -1 -1 "
                            + LoggedJobs.cores(job) + " " + LoggedJobs.limitSeconds(job) + " -1 1 "
                            + job.request().user().replace("user", "") + " -1 -1 -1 -1 -1 -1\n");
                }
            }
        }
        return out;
    }
}
