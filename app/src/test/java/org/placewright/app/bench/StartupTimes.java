package org.placewright.app.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.app.support.Processes;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.replay.Trace;
import org.placewright.model.workspace.Workspace;

/** How long it takes from a launch to an answer, or to something to work with on the screen. */
final class StartupTimes {
    private static final int FINISHED = 1_000_000;
    private static final int WAITING = 100_000;

    private StartupTimes() {}

    static List<Figure> ofTheWindow(Bench bench) throws IOException, InterruptedException {
        ProcessBuilder empty;
        try (Stream<Path> jars = Files.list(bench.lib())) {
            String classPath = Stream.concat(
                            jars.map(Path::toString).filter(jar -> jar.contains("/javafx-")),
                            Stream.of(Bench.ownClasses()))
                    .collect(Collectors.joining(File.pathSeparator));
            empty = bench.program(Processes.JAVA, Screen.SOFTWARE, "-cp", classPath, EmptyWindow.class.getName());
        }
        try (Screen screen = new Screen(bench)) {
            return List.of(Bench.compare(
                            "launch to a usable hypercube-12d, over an empty window",
                            7,
                            () -> secondsUntilUsable(bench, screen, "hypercube-12d"),
                            () -> screen.secondsUntil(EmptyWindow.COLOUR, empty),
                            0)
                    .withoutATarget());
        }
    }

    static List<Figure> ofABusyWorkspace(Bench bench) throws IOException, InterruptedException {
        Path empty = bench.file("empty.db");
        Path busy = bench.file("busy.db");
        for (Path workspace : List.of(empty, busy)) {
            bench.run("generate", "fat-tree", "--fanout", "16,8,8", "--cores", "8", "-o", workspace);
        }
        fill(busy);
        List<Figure> figures = new ArrayList<>();
        try (Screen screen = new Screen(bench)) {
            figures.add(Bench.compare(
                    "launch with 1,100,000 jobs, over none",
                    3,
                    () -> secondsUntilUsable(bench, screen, busy),
                    () -> secondsUntilUsable(bench, screen, empty),
                    2));
        }
        figures.add(Bench.compare(
                "describe with 1,100,000 jobs, over none",
                5,
                () -> bench.run("describe", busy).seconds(),
                () -> bench.run("describe", empty).seconds(),
                2));
        return figures;
    }

    static double secondsUntilUsable(Bench bench, Screen screen, Object cluster)
            throws IOException, InterruptedException {
        return screen.run(Frames.driving(bench, Frames.Scene.OPENING, cluster)).seconds();
    }

    /** The engine runs jobs of many users, sizes and lengths to their end, and then gets far more than it can start. */
    private static void fill(Path path) {
        Random random = new Random(1);
        LongFunction<Job> arriving = time -> {
            long run = 60L + random.nextInt(3600);
            List<Chunk> size = LoggedJobs.size(1 << random.nextInt(7), 0);
            long limit = run + random.nextInt(7200);
            return LoggedJobs.of(
                    0,
                    "",
                    LoggedJobs.by("user" + random.nextInt(200), "")
                            .withChunks(size)
                            .timed(limit, run),
                    time);
        };
        try (Workspace workspace = Workspace.open(path)) {
            workspace
                    .jobs()
                    .feed(new Trace(
                            IntStream.range(0, FINISHED)
                                    .mapToObj(job -> arriving.apply(6L * job))
                                    .toList(),
                            new SkippedLines("")));
            workspace.jobs().advance(7L * FINISHED);
            workspace
                    .jobs()
                    .feed(new Trace(
                            IntStream.range(0, WAITING + 1_000)
                                    .mapToObj(job -> arriving.apply(0))
                                    .toList(),
                            new SkippedLines("")));
        }
    }
}
