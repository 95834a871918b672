package org.placewright.app.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Words;
import org.placewright.model.picture.Palette;

/** Has the launcher start a {@link Driver}, so that Java has the options and the class data of a real console, and reads the times between its frames. */
final class Frames {
    enum Scene {
        OPENING,
        MOVING,
        EDITING,
        BROWSING
    }

    private static final double PULSE_MILLIS = 1000.0 / 60;

    private Frames() {}

    /** The edits are made twice, so that the launcher has archived the classes that they need, as it has for a user who made them before. */
    static List<Figure> measure(Bench bench, Scene scene) throws IOException, InterruptedException {
        List<Figure> figures = List.of();
        for (int run = scene == Scene.EDITING ? 0 : 1; run < 2; run++) {
            Path workspace = bench.file(Words.of(scene) + run + ".db");
            bench.run("import", "hypercube-12d", "-o", workspace);
            figures = measure(bench, scene, workspace);
        }
        return figures;
    }

    static List<Figure> measure(Bench bench, Scene scene, Path workspace) throws IOException, InterruptedException {
        try (Screen screen = new Screen(bench)) {
            screen.secondsUntil(Palette.LIGHT.idle(), bench.console("hypercube-12d"));
            return screen.run(driving(bench, scene, workspace))
                    .out()
                    .lines()
                    .map(line -> figure(scene, line.split("\t", -1)))
                    .toList();
        }
    }

    static ProcessBuilder driving(Bench bench, Scene scene, Object cluster) throws IOException {
        // A main class among the options takes the place of the launcher's own.
        Path options = Files.writeString(
                bench.file("driver-options"),
                "-cp \"%s\" %s %s \"%s\""
                        .formatted(
                                bench.lib().resolve("placewright.jar") + File.pathSeparator + Bench.ownClasses(),
                                Driver.class.getName(),
                                scene,
                                cluster));
        return bench.console(cluster, "@" + options);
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
