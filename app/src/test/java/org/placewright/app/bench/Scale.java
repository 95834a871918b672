package org.placewright.app.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Import, check and export of 36,864 nodes and of ten times as many, through each scheduler's own files. */
final class Scale {
    private record Cost(double seconds, double peakMiB) {}

    private Scale() {}

    static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
        List<Figure> figures = new ArrayList<>();
        for (String format : List.of("slurm", "pbs", "csv")) {
            Cost small = cost(bench, format, "36,32,32");
            Cost large = cost(bench, format, "36,32,32,10");
            String work = "import, check and export of 368,640 nodes as " + format;
            figures.add(Figure.ofTimes(work + ": time", large.seconds(), small.seconds(), 12));
            figures.add(Figure.atMost(
                    work + ": memory",
                    large.peakMiB() / small.peakMiB(),
                    12,
                    Math.round(large.peakMiB()) + " MiB against " + Math.round(small.peakMiB()) + " MiB resident"));
        }
        return figures;
    }

    private static Cost cost(Bench bench, String format, String fanout) throws IOException, InterruptedException {
        Path cluster = bench.file("scale.yaml");
        Path files = bench.file(format + fanout);
        bench.run(
                "generate",
                "fat-tree",
                "--fanout",
                fanout,
                "--blocking",
                "4",
                "--cores",
                "24",
                "--force",
                "-o",
                cluster);
        bench.run("export", cluster, "--to", format, "-o", files);
        List<Bench.Run> runs = List.of(
                bench.run("import", files, "--force", "-o", cluster),
                bench.run("check", cluster),
                bench.run("export", cluster, "--to", format, "-o", files.resolve("again")));
        return new Cost(
                runs.stream().mapToDouble(Bench.Run::seconds).sum(),
                runs.stream().mapToDouble(Bench.Run::peakMiB).max().orElseThrow());
    }
}
