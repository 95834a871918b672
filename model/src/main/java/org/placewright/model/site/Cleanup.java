package org.placewright.model.site;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.placewright.model.text.Refusal;

/** Work that is done when its block ends, or when Placewright is stopped before that. */
final class Cleanup<T> implements AutoCloseable {
    interface Start<T> {
        T get() throws IOException;
    }

    /** The latest first, so that a program ends before its folder goes. */
    private static final Deque<Cleanup<?>> PENDING = new ArrayDeque<>();

    private static boolean stopping;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(Cleanup::stop, "cleanup"));
        } catch (IllegalStateException alreadyStopping) {
            stopping = true;
        }
    }

    private final T subject;
    private final Consumer<T> end;

    private Cleanup(T subject, Consumer<T> end) {
        this.subject = subject;
        this.end = end;
    }

    /** Starts under the lock, so that a stop cannot come between the start and its entry in the list. */
    static <T> Cleanup<T> of(Start<T> start, Consumer<T> end) throws IOException {
        synchronized (PENDING) {
            requireRunning();
            Cleanup<T> cleanup = new Cleanup<>(start.get(), end);
            PENDING.push(cleanup);
            return cleanup;
        }
    }

    static boolean isStopping() {
        synchronized (PENDING) {
            return stopping;
        }
    }

    /** What a program printed before we ended it is no answer. */
    static void requireRunning() {
        synchronized (PENDING) {
            if (stopping) {
                throw new Refusal("Placewright was stopped");
            }
        }
    }

    private static void stop() {
        synchronized (PENDING) {
            stopping = true;
            while (!PENDING.isEmpty()) {
                PENDING.getFirst().close();
            }
        }
    }

    T subject() {
        return subject;
    }

    @Override
    public void close() {
        synchronized (PENDING) {
            if (PENDING.remove(this)) {
                end.accept(subject);
            }
        }
    }
}
