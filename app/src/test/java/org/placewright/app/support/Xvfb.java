package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A display of the test's own. */
public final class Xvfb implements AutoCloseable {
    private final Process server;
    private final String display;

    public Xvfb(String size, String... options) throws IOException {
        Prerequisites.library("libgtk-3");
        server = new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Prerequisites.program("Xvfb"),
                                        "-displayfd",
                                        "1",
                                        "-nolisten",
                                        "tcp",
                                        "-noreset",
                                        "-screen",
                                        "0",
                                        size + "x24"),
                                Stream.of(options))
                        .toList())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        display = ":" + server.inputReader(StandardCharsets.UTF_8).readLine();
    }

    public ProcessBuilder showing(ProcessBuilder program) {
        program.environment().put("DISPLAY", display);
        return program;
    }

    /** Starts the console, waits for the window of a cluster, and ends it. */
    public void showUntilOpen(ProcessBuilder launcher, String cluster, Path log) throws IOException {
        Prerequisites.program("xwininfo");
        Process console = showing(launcher)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            Processes.await(
                    () -> "the window",
                    () -> !console.isAlive()
                            || Processes.output(Map.of("DISPLAY", display), "xwininfo", "-root", "-tree")
                                    .matches("(?s).*\"" + cluster + " .*Placewright.*"));
            assertThat(console.isAlive()).as(Files.readString(log)).isTrue();
        } finally {
            Processes.stop(console);
        }
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }
}
