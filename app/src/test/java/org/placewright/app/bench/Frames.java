package org.placewright.app.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.text.Words;

/** Has the launcher start a {@link Driver}, so that Java has the options of a real console, and reads the times between its frames. */
final class Frames {
    enum Scene {
        OPENING,
        MOVING,
        RAILS,
        RACKS,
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

    /** The real scan of Selene, and 400 racks of 80 nodes. */
    static List<Figure> measureRailsAndRacks(Bench bench) throws IOException, InterruptedException {
        bench.run(
                "import",
                Optional.ofNullable(System.getenv("SELENE"))
                        .map(Path::of)
                        .orElseGet(() -> Prerequisites.data("fabric/selene-compute.ibnetdiscover.gz")),
                "-o",
                bench.file("rails.db"));
        bench.run(
                "import",
                Files.writeString(bench.file("racks.yaml"), "nodes: 'x[01-20]r[01-20]n[01-80]'"),
                "-o",
                bench.file("racks.db"));
        bench.run("rack", bench.file("racks.db"), "derive", "x{row}r{rack}n{node}", "--width", "1/2");
        try (Screen screen = new Screen(bench)) {
            return (screen.run(driving(bench, Scene.RAILS, bench.file("rails.db")))
                                    .out()
                            + screen.run(driving(bench, Scene.RACKS, bench.file("racks.db")))
                                    .out())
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
