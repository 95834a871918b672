package org.placewright.model.site;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Reads a cluster again and again on one thread, so that two readings never overlap. After a failure it waits twice as
 * long each time, up to eight intervals.
 */
public final class Poller implements AutoCloseable {
    public static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(30);

    private static final int MOST_DOUBLINGS = 3;

    /** Is called on the poller's thread. */
    public interface Listener {
        void read(Reading reading);

        void failed(String cause, Duration untilNextTry);
    }

    private final Supplier<Reading> source;
    private final Duration interval;
    private final Listener listener;
    private final Semaphore pollNow = new Semaphore(0);
    private final Thread thread = new Thread(this::loop, "poller");
    private int failures;
    private List<Integer> lastCounts = List.of(0, 0, 0);
    private boolean shrankLastTime;

    private Poller(Supplier<Reading> source, Duration interval, Listener listener) {
        this.source = source;
        this.interval = interval;
        this.listener = listener;
    }

    public static Poller start(Supplier<Reading> source, Duration interval, Listener listener) {
        Poller poller = new Poller(source, interval, listener);
        poller.thread.setDaemon(true);
        poller.thread.start();
        return poller;
    }

    /** Reads now, or as soon as the reading under way is done. */
    public void pollNow() {
        pollNow.release();
    }

    /** Returns only once it is closed, or its thread has died. */
    public void awaitEnd() throws InterruptedException {
        thread.join();
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void loop() {
        try {
            while (!thread.isInterrupted()) {
                if (pollNow.tryAcquire(poll().toMillis(), TimeUnit.MILLISECONDS)) {
                    pollNow.drainPermits();
                }
            }
        } catch (InterruptedException closed) {
            thread.interrupt();
        }
    }

    private Duration poll() {
        try {
            listener.read(unlessShrunk(source.get()));
            failures = 0;
            return interval;
        } catch (RuntimeException failure) {
            Duration wait = interval.multipliedBy(1L << Math.min(MOST_DOUBLINGS, failures++));
            if (!thread.isInterrupted() && !Cleanup.isStopping()) {
                listener.failed(
                        failure instanceof Refusal refusal ? refusal.reason() : "Placewright itself failed: " + failure,
                        wait);
            }
            return wait;
        }
    }

    /** An answer that is cut between two records, or lacks an optional part, looks whole. So a loss is believed only the second time. */
    private Reading unlessShrunk(Reading reading) {
        Cluster cluster = reading.cluster();
        List<Integer> counts = List.of(
                cluster.nodes().size(),
                cluster.queues().size(),
                cluster.wiring().switches().size());
        for (int kind = 0; kind < counts.size() && !shrankLastTime; kind++) {
            if (counts.get(kind) < lastCounts.get(kind)) {
                shrankLastTime = true;
                throw new Refusal("the answer has " + Words.number(counts.get(kind)) + " of "
                        + Words.count(
                                lastCounts.get(kind),
                                List.of("node", "queue", "switch").get(kind)) + ", and may be cut short");
            }
        }
        lastCounts = counts;
        shrankLastTime = false;
        return reading;
    }
}
