package org.placewright.app.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.placewright.app.support.LargeInput;
import org.placewright.app.support.Outcome;
import org.placewright.model.format.workload.Workloads;
import org.placewright.model.text.Words;

/** The CPU time of reading each {@link LargeInput}, at two sizes. Linear growth gives a ratio of 4, and square growth 16. */
final class ReadingGrowth {
    private static final int SIZE = Integer.getInteger("placewright.size", 16_000);
    private static final double MOST_RATIO = 7;

    /** Below this, a time says more of the clock than of the work. */
    private static final double LEAST_SECONDS = 0.05;

    private ReadingGrowth() {}

    static List<Figure> measure(Bench bench) throws IOException {
        List<Figure> figures = new ArrayList<>();
        for (LargeInput input : LargeInput.values()) {
            figures.add(of(input, bench.file("")));
        }
        return figures;
    }

    static Figure of(LargeInput input, Path folder) throws IOException {
        seconds(input, folder, SIZE / 2);
        double small = Math.max(LEAST_SECONDS, seconds(input, folder, SIZE));
        return Figure.ofTimes(
                "Reading " + Words.of(input) + ", four times as much",
                seconds(input, folder, 4 * SIZE),
                small,
                MOST_RATIO);
    }

    private static double seconds(LargeInput input, Path folder, int size) throws IOException {
        Path file = input.write(folder, size);
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        if (input.isLog()) {
            Workloads.read(file);
        } else {
            Outcome.done("import", file, "-o", folder.resolve("read.yaml"), "--force");
        }
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9;
    }
}
