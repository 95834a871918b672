package org.placewright.app.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.placewright.model.text.Words;

/** Has the launcher start a {@link Driver}, so that Java has the options of a real console, and reads the times between its frames. */
final class Frames {
    enum Scene {
        OPENING,
        MOVING,
        PAGES
    }

    static final double PULSE_MILLIS = 1000.0 / 60;

    private Frames() {}

    static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
        Path workspace = bench.file("moving.db");
        bench.run("import", "hypercube-12d", "-o", workspace);
        try (Screen screen = new Screen(bench)) {
            return screen.run(driving(bench, Scene.MOVING, workspace))
                    .out()
                    .lines()
                    .map(line -> figure(line.split("\t", -1)))
                    .toList();
        }
    }

    static ProcessBuilder driving(Bench bench, Scene scene, Object cluster, String... javaOptions) throws IOException {
        // A main class among the options takes the place of the launcher's own.
        Path options = Files.writeString(
                bench.file("driver-options"),
                "-cp \"%s\" %s %s \"%s\""
                        .formatted(
                                bench.lib().resolve("placewright.jar") + File.pathSeparator + Bench.ownClasses(),
                                Driver.class.getName(),
                                scene,
                                cluster));
        return bench.console(cluster, String.join(" ", javaOptions), "@" + options);
    }

    private static Figure figure(String[] nameAndMillis) {
        double[] millis = Stream.of(nameAndMillis)
                .skip(1)
                .mapToDouble(Double::parseDouble)
                .toArray();
        double longest = DoubleStream.of(millis).max().orElseThrow();
        String from = Words.count(millis.length, "frame") + ", median "
                + Math.round(Figure.median(DoubleStream.of(millis))) + " ms, longest " + Math.round(longest) + " ms";
        return Figure.atMost(
                nameAndMillis[0] + ": 95% of frames, in pulses",
                Figure.quantile(DoubleStream.of(millis), 0.95) / PULSE_MILLIS,
                2,
                from);
    }
}
