package org.placewright.app.support;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Other programs, run to their end or waited for. */
public final class Processes {
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** For a Java that lives only a few seconds. */
    public static final List<String> SHORT_LIVED =
            List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");

    private Processes() {}

    /** The command that runs a main class of the tests in a Java of its own. */
    public static List<String> java(List<String> options, Class<?> main, Object... arguments) {
        return Stream.of(
                        Stream.of(JAVA),
                        options.stream(),
                        Stream.of("-cp", System.getProperty("java.class.path"), main.getName()),
                        Stream.of(arguments).map(String::valueOf))
                .flatMap(words -> words)
                .toList();
    }

    /** Standard output and error together. */
    public static String output(Map<String, String> environment, String... command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        try (InputStream out = builder.start().getInputStream()) {
            return new String(out.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The time limit is only there to end a test that has failed. */
    public static void await(Supplier<String> what, BooleanSupplier condition) {
        Instant limit = Instant.now().plusSeconds(Long.getLong("placewright.patience", 90));
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(limit)) {
                throw new AssertionError("gave up waiting for " + what.get());
            }
            LockSupport.parkNanos(30_000_000);
        }
    }

    public static void stop(Process process) {
        process.destroyForcibly().onExit().join();
    }
}
