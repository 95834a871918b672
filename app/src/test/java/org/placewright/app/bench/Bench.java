package org.placewright.app.bench;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The launcher, run as a user would, with a scratch folder for its files, settings and caches. */
record Bench(Path launcher, Path folder) {
    static final String SMALL_HEAP = "-Xmx512m";

    /** The peak is of resident memory. */
    record Run(String out, double seconds, double peakMiB) {}

    Path file(String name) {
        return folder.resolve(name);
    }

    ProcessBuilder product(String javaOptions, Object... arguments) {
        ProcessBuilder builder =
                program(Stream.concat(Stream.of(launcher), Stream.of(arguments)).toArray());
        builder.environment().merge("PLACEWRIGHT_JAVA_OPTIONS", javaOptions, (own, ours) -> own + " " + ours);
        return builder;
    }

    /** The console, without a GPU and with a small heap. */
    ProcessBuilder console(Object cluster, String... moreOptions) {
        return product(String.join(" ", Screen.SOFTWARE, SMALL_HEAP, String.join(" ", moreOptions)), cluster);
    }

    /** The program's jars, without those of the tests. */
    Path lib() {
        return launcher.resolveSibling("app/target/launcher/lib");
    }

    /** Where the benchmarks' own classes are. */
    static String ownClasses() {
        return Path.of(URI.create(Bench.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString()))
                .toString();
    }

    ProcessBuilder program(Object... words) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(words).map(String::valueOf).toArray(String[]::new))
                .redirectOutput(file("out").toFile())
                .redirectError(file("err").toFile());
        Stream.of("CONFIG", "DATA", "STATE", "CACHE")
                .forEach(kind -> builder.environment()
                        .put("XDG_" + kind + "_HOME", file(kind).toString()));
        return builder;
    }

    Run run(Object... arguments) throws IOException, InterruptedException {
        return run(product("", arguments));
    }

    Run run(ProcessBuilder builder) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = builder.start();
        double peak = 0;
        while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, peakMiB(process));
        }
        double seconds = secondsSince(start);
        if (process.exitValue() != 0) {
            throw failure(builder);
        }
        return new Run(Files.readString(file("out")), seconds, peak);
    }

    IOException failure(ProcessBuilder builder) throws IOException {
        return new IOException(builder.command().get(0) + " failed: " + Files.readString(file("err")));
    }

    static double secondsSince(long nanos) {
        return (double) (System.nanoTime() - nanos) / 1e9;
    }

    private static double peakMiB(Process process) {
        try {
            Matcher peak = Pattern.compile("VmHWM:\\s*(\\d+)")
                    .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Double.parseDouble(peak.group(1)) / 1024 : 0;
        } catch (IOException ended) {
            return 0;
        }
    }

    interface Timed {
        double seconds() throws IOException, InterruptedException;
    }

    /** The medians of two kinds of run. They take turns, so that a busy spell slows both, after one each that fills the caches. */
    static Figure compare(String work, int rounds, Timed ours, Timed baseline, double target)
            throws IOException, InterruptedException {
        double[][] seconds = new double[2][rounds + 1];
        for (int round = 0; round <= rounds; round++) {
            seconds[0][round] = ours.seconds();
            seconds[1][round] = baseline.seconds();
        }
        return Figure.ofTimes(
                work,
                Figure.median(DoubleStream.of(seconds[0]).skip(1)),
                Figure.median(DoubleStream.of(seconds[1]).skip(1)),
                target);
    }
}
