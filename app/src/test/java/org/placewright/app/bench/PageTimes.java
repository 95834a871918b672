package org.placewright.app.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The console in Live on a Slurm of 10,000 nodes and 100,000 jobs, worked by {@link PageTurning}. */
final class PageTimes {
    private static final double TARGET_PULSES = 12;

    private PageTimes() {}

    static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
        Path programs = LargeSite.write(bench.file("watched-site"), 10_000, running -> 100_000 - running);
        Path workspace = bench.file("watched.db");
        UnaryOperator<ProcessBuilder> atTheSite = command -> {
            command.environment().merge("PATH", programs.toString(), (own, ours) -> ours + ":" + own);
            command.environment()
                    .put(PageTurning.LISTING, programs.resolveSibling("jobs").toString());
            return command;
        };
        bench.run(atTheSite.apply(bench.product("", "capture", "--from", "slurm", "-o", workspace)));
        try (Screen screen = new Screen(bench)) {
            return screen.run(atTheSite.apply(Frames.driving(bench, Frames.Scene.PAGES, workspace, "-Xmx2g")))
                    .out()
                    .lines()
                    .map(line -> figure(line.split("\t", -1)))
                    .toList();
        }
    }

    /** A page's line has its times until it appears, and then those until it has the newest reading. */
    private static Figure figure(String[] cells) {
        double[] values =
                Stream.of(cells).skip(1).mapToDouble(Double::parseDouble).toArray();
        if (values.length == 1) {
            return Figure.atMost(cells[0], values[0], 0, "of " + PageTurning.ROUNDS + " new readings");
        }
        double[] shown = Arrays.copyOf(values, values.length / 2);
        return Figure.atMost(
                "the " + cells[0] + " page appears again, in pulses",
                Figure.median(DoubleStream.of(shown)) / Frames.PULSE_MILLIS,
                TARGET_PULSES,
                "longest " + Math.round(DoubleStream.of(shown).max().orElseThrow()) + " ms; up to date after "
                        + Math.round(Figure.median(DoubleStream.of(values).skip(shown.length))) + " ms");
    }
}
