package org.placewright.app.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Prerequisites;

/** Runs the benchmarks that are named, or all, and prints a line for each target. The exit is 1 if any is missed. */
public final class Benchmarks {
    interface Measure {
        List<Figure> on(Bench bench) throws Exception;
    }

    private Benchmarks() {}

    private static Map<String, Measure> all() {
        Map<String, Measure> all = new LinkedHashMap<>();
        all.put("launch", StartupTimes::ofTheWindow);
        all.put("frames", Frames::measure);
        all.put("racks", Frames::measureRailsAndRacks);
        all.put("jobs", StartupTimes::ofABusyWorkspace);
        all.put("past", RecordedMonth::measure);
        all.put("pages", PageTimes::measure);
        all.put("reading", LargeReading::measure);
        all.put("growth", ReadingGrowth::measure);
        all.put("scale", Scale::measure);
        all.put("race", SlurmComparison::ofSpeed);
        all.put("replay", Replays::measure);
        all.put("backfill", LargeReplay::measure);
        all.put("queue", DeepQueue::measure);
        return all;
    }

    public static void main(String[] arguments) throws Exception {
        Map<String, Measure> known = all();
        List<String> wanted = arguments.length == 0 ? List.copyOf(known.keySet()) : List.of(arguments);
        known.put("hops", SlurmComparison::ofHops);
        if (!known.keySet().containsAll(wanted)) {
            System.err.println("The benchmarks are: " + String.join(" ", known.keySet()));
            System.exit(2);
        }
        Path folder = Files.createTempDirectory("placewright-benchmarks");
        Bench bench = new Bench(
                Path.of(System.getProperty(
                        "placewright.launcher",
                        Prerequisites.CHECKOUT.resolve("placewright").toString())),
                folder);
        boolean allHold = true;
        try {
            bench.run("--version");
            for (String name : wanted) {
                allHold &= report(name, known.get(name), bench);
            }
        } finally {
            Folders.delete(folder);
        }
        System.exit(allHold ? 0 : 1);
    }

    private static boolean report(String name, Measure measure, Bench bench) throws Exception {
        try {
            List<Figure> figures = measure.on(bench);
            figures.forEach(System.out::println);
            return figures.stream().allMatch(Figure::holds);
        } catch (IOException | AssertionError | org.opentest4j.TestAbortedException failure) {
            System.out.println("MISS  " + name + " was not measured: " + failure.getMessage());
            return false;
        }
    }
}
