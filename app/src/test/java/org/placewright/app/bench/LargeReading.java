package org.placewright.app.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reading a Slurm of 10,000 nodes and 100,000 jobs. Its stand-ins only print files, so all the time is counted as ours. */
final class LargeReading {
    private static final int NODES = 10_000;
    private static final int JOBS = 100_000;
    private static final int ROUNDS = 5;
    private static final double TARGET_SECONDS = 5;

    private LargeReading() {}

    static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
        Path programs = LargeSite.write(bench.file("large-site"), NODES, running -> JOBS - running);
        Path workspace = bench.file("large.db");
        return List.of(
                timed(bench, programs, "capture", "--from", "slurm", "-o", workspace, "--force"),
                timed(bench, programs, "live", workspace, "status"));
    }

    private static Figure timed(Bench bench, Path programs, Object... arguments)
            throws IOException, InterruptedException {
        List<Bench.Run> runs = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            ProcessBuilder command = bench.product(Bench.SMALL_HEAP, arguments);
            command.environment().merge("PATH", programs.toString(), (own, ours) -> ours + ":" + own);
            runs.add(bench.run(command));
        }
        return Figure.atMost(
                arguments[0] + " of 10,000 nodes and 100,000 jobs, in seconds",
                Figure.median(runs.stream().mapToDouble(Bench.Run::seconds)),
                TARGET_SECONDS,
                Math.round(Figure.median(runs.stream().mapToDouble(Bench.Run::peakMiB))) + " MiB resident");
    }
}
