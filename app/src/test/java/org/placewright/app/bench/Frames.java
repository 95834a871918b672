package org.placewright.app.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Words;

/** Has a {@link Driver} work the console in a Java of its own, and reads the times between its frames. */
final class Frames {
    enum Scene {
        MOVING,
        EDITING,
        BROWSING
    }

    private static final double PULSE_MILLIS = 1000.0 / 60;

    private Frames() {}

    static List<Figure> measure(Bench bench, Scene scene) throws IOException, InterruptedException {
        Path workspace = bench.file(Words.of(scene) + ".db");
        bench.run("import", "hypercube-12d", "-o", workspace);
        return measure(bench, scene, workspace);
    }

    static List<Figure> measure(Bench bench, Scene scene, Path workspace) throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(List.of(Screen.SOFTWARE, Bench.SMALL_HEAP));
        options.addAll(List.of(System.getProperty("placewright.windowOptions", "-XX:+UseSerialGC")
                .split(" ")));
        try (Screen screen = new Screen(bench)) {
            return bench.run(screen.showing(bench.java(options, Driver.class, scene, workspace, bench.folder())))
                    .out()
                    .lines()
                    .map(line -> figure(scene, line.split("\t", -1)))
                    .toList();
        }
    }

    private static Figure figure(Scene scene, String[] nameAndMillis) {
        double[] millis = Stream.of(nameAndMillis)
                .skip(1)
                .mapToDouble(Double::parseDouble)
                .toArray();
        double longest = DoubleStream.of(millis).max().orElseThrow();
        String from = Words.count(millis.length, "frame") + ", median "
                + Math.round(Figure.median(DoubleStream.of(millis))) + " ms, longest " + Math.round(longest) + " ms";
        return scene == Scene.MOVING
                ? Figure.atMost(
                        nameAndMillis[0] + ": 95% of frames, in pulses",
                        Figure.quantile(DoubleStream.of(millis), 0.95) / PULSE_MILLIS,
                        2,
                        from)
                : Figure.atMost(nameAndMillis[0] + ": longest frame, in pulses", longest / PULSE_MILLIS, 6, from);
    }
}
