package org.placewright.app.bench;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.TimeUnit;
import org.placewright.app.support.Processes;
import org.placewright.app.support.Xvfb;

/** A private X server of 1920 x 1080, whose pixels are watched from outside the program that draws them. */
final class Screen implements AutoCloseable {
    static final int WIDTH = 1920;
    static final int HEIGHT = 1080;
    static final String SOFTWARE = "-Dprism.order=sw";

    private static final int STEP = 6;

    private final Bench bench;
    private final Xvfb server;
    private final IntBuffer pixels;

    Screen(Bench bench) throws IOException {
        this.bench = bench;
        server = new Xvfb(WIDTH + "x" + HEIGHT, "-fbdir", bench.folder().toString());
        // The file is a header, and then the pixels.
        try (FileChannel file = FileChannel.open(bench.file("Xvfb_screen0"))) {
            int bytes = 4 * WIDTH * HEIGHT;
            pixels = file.map(FileChannel.MapMode.READ_ONLY, file.size() - bytes, bytes)
                    .order(ByteOrder.nativeOrder())
                    .asIntBuffer();
        }
    }

    Bench.Run run(ProcessBuilder program) throws IOException, InterruptedException {
        return bench.run(server.showing(program));
    }

    /** From a program's start until a patch of a colour is on the screen. It is then asked to end. */
    double secondsUntil(int colour, ProcessBuilder program) throws IOException, InterruptedException {
        Processes.await(() -> "the last window to go", () -> !shows(colour));
        long start = System.nanoTime();
        Process process = server.showing(program).start();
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
        }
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
        server.close();
    }
}
