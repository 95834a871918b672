package org.placewright.app.bench;

import java.io.File;
import java.nio.file.Files;
import org.placewright.model.picture.Palette;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Words;

/** Has the launcher start a {@link Driver}, so that Java has the options and the class data of a real console, and reads the times between its frames. */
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
        // A main class among the options takes the place of the launcher's own.
Path options = Files.writeString(bench.file("driver-options"), "-cp \"%s\" %s %s \"%s\"".formatted(bench.lib().resolve("placewright.jar") + File.pathSeparator + Bench.ownClasses(), Driver.class.getName(), scene, workspace));
try (Screen screen = new Screen(bench)) {
screen.secondsUntil(Palette.LIGHT.idle(), bench.console("hypercube-12d"));
return bench.run(screen.showing(bench.console(workspace, "@" + options)))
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
