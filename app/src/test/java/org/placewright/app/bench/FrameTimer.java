package org.placewright.app.bench;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import javafx.animation.AnimationTimer;

/** Notes the time from each of the window's frames to the next. JavaFX starts no frame until the last one is on the screen. */
final class FrameTimer extends AnimationTimer {
    private final Queue<Double> millis = new ConcurrentLinkedQueue<>();
    private volatile Runnable eachFrame = () -> {};
    private long last = System.nanoTime();

    @Override
    public void handle(long ignored) {
        millis.add(1000 * Bench.secondsSince(last));
        last = System.nanoTime();
        eachFrame.run();
    }

    /** Prints the name of some work, and the frames that passed while it was done. */
    void during(String name, Runnable work) {
        millis.clear();
        work.run();
        frames(30, frame -> {});
        System.out.println(name + millis.stream().map(time -> "\t" + time).collect(Collectors.joining()));
    }

    /** Runs a step in each of so many frames, and waits for the last. */
    void frames(int count, IntConsumer step) {
        CompletableFuture<Integer> done = new CompletableFuture<>();
        AtomicInteger next = new AtomicInteger();
        eachFrame = () -> {
            if (next.get() < count) {
                step.accept(next.getAndIncrement());
            } else {
                done.complete(count);
            }
        };
        done.join();
    }
}
