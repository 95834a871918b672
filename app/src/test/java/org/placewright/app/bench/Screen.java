package org.placewright.app.bench;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.placewright.app.support.Needs;
import org.placewright.app.support.Processes;

/** A private X server of 1920 x 1080, whose pixels are watched from outside the program that draws them. */
final class Screen implements AutoCloseable {
    static final int WIDTH = 1920;
    static final int HEIGHT = 1080;
    static final String SOFTWARE = "-Dprism.order=sw";

    private static final int STEP = 6;

    private final Bench bench;
    private final Process server;
    private final String display;
    private final IntBuffer pixels;

    Screen(Bench bench) throws IOException {
        this.bench = bench;
        server = new ProcessBuilder(
                        Needs.program("Xvfb"),
                        "-displayfd",
                        "1",
                        "-nolisten",
                        "tcp",
                        "-noreset",
                        "-screen",
                        "0",
                        WIDTH + "x" + HEIGHT + "x24",
                        "-fbdir",
                        bench.folder().toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        display = ":" + server.inputReader(StandardCharsets.UTF_8).readLine();
        // The file is a header, and then the pixels.
        try (FileChannel file = FileChannel.open(bench.file("Xvfb_screen0"))) {
            int bytes = 4 * WIDTH * HEIGHT;
            pixels = file.map(FileChannel.MapMode.READ_ONLY, file.size() - bytes, bytes)
                    .order(ByteOrder.nativeOrder())
                    .asIntBuffer();
        }
    }

    ProcessBuilder showing(ProcessBuilder program) {
        program.environment().put("DISPLAY", display);
        return program;
    }

    /** From a program's start until a patch of a colour is on the screen. It is then asked to end. */
    double secondsUntil(int colour, ProcessBuilder program) throws IOException, InterruptedException {
        Processes.await(() -> "the last window to go", () -> !shows(colour));
        long start = System.nanoTime();
        Process process = showing(program).start();
        try {
            while (!shows(colour)) {
                if (process.waitFor(10, TimeUnit.MILLISECONDS) || Bench.secondsSince(start) > 120) {
                    throw bench.failure(program);
                }
            }
            return Bench.secondsSince(start);
        } finally {
            process.destroy();
            process.waitFor();
            awaitQuiet();
        }
    }

    /** The launcher may go on to archive the classes of a first run, which must not slow the next measurement. */
    private void awaitQuiet() {
        String ours = bench.folder().toString();
        Processes.await(
                () -> "the launcher to finish",
                () -> ProcessHandle.allProcesses()
                        .noneMatch(other -> other.pid() != server.pid()
                                && other.info().commandLine().orElse("").contains(ours)));
    }

    private boolean shows(int colour) {
        int found = 0;
        for (int y = 0; y < HEIGHT; y += STEP) {
            for (int x = 0; x < WIDTH; x += STEP) {
                found += (pixels.get(y * WIDTH + x) & 0xFFFFFF) == colour ? 1 : 0;
            }
        }
        return found > 20;
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }
}
