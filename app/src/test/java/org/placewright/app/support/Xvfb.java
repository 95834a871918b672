package org.placewright.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A display of the test's own. */
public final class Xvfb implements AutoCloseable {
    private final Process server;
    private final String display;

    public Xvfb() throws IOException {
        Needs.library("libgtk-3");
        Needs.program("xwininfo");
        server = new ProcessBuilder(
                        Needs.program("Xvfb"),
                        "-displayfd",
                        "1",
                        "-nolisten",
                        "tcp",
                        "-noreset",
                        "-screen",
                        "0",
                        "1366x768x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        display = ":" + server.inputReader(StandardCharsets.UTF_8).readLine();
    }

    /** Starts the console, waits for the window of a cluster, and ends it. */
    public void showUntilOpen(ProcessBuilder launcher, String cluster, Path log) throws IOException {
        launcher.environment().put("DISPLAY", display);
        Process console =
                launcher.redirectErrorStream(true).redirectOutput(log.toFile()).start();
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
    }
}
