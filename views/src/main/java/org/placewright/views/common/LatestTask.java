package org.placewright.views.common;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.placewright.model.text.Refusal;

/**
 * Background work of which only the newest request matters, such as a preview. One runs at a time. Work that is no longer wanted
 * is interrupted, so it must write no file.
 */
public final class LatestTask {

    private final Threads threads;
    private final BooleanProperty busy = new SimpleBooleanProperty();
    private @Nullable Runnable next;
    private @Nullable Task<?> running;

    public LatestTask(Threads threads) {
        this.threads = threads;
    }

    /** Whether work is under way or waiting, and is still wanted. */
    public boolean isBusy() {
        return busy.get();
    }

    public ObservableValue<Boolean> busyValue() {
        return busy;
    }

    /** Cancels what is under way. */
    public <T> void compute(Supplier<T> work, Consumer<T> done, Consumer<Refusal> refused) {
        if (running != null) {
            running.cancel();
        }
        computeNext(work, done, refused);
    }

    /** For inputs that may change faster than the work goes: what is under way is still delivered. */
    public <T> void computeNext(Supplier<T> work, Consumer<T> done, Consumer<Refusal> refused) {
        next = () -> {
            Task<T> task = new Task<>(work);
            running = task;
            threads.compute(
                    task,
                    result -> finish(task, () -> done.accept(result.orElseThrow())),
                    refusal -> finish(task, () -> refused.accept(refusal)));
        };
        busy.set(true);
        startNext();
    }

    /** Cancels what is under way or waiting. Nothing of it is delivered. */
    public void cancel() {
        next = null;
        if (running != null) {
            running.cancel();
        }
        busy.set(false);
    }

    private void finish(Task<?> task, Runnable delivery) {
        running = null;
        try {
            if (!task.isCancelled()) {
                delivery.run();
            }
        } finally {
            startNext();
            busy.set(running != null);
        }
    }

    private void startNext() {
        Runnable work = next;
        if (running == null && work != null) {
            next = null;
            work.run();
        }
    }

    /** Gives nothing if it was cancelled. Unlike a FutureTask, it is over only when its thread has really left the work. */
    private static final class Task<T> implements Supplier<Optional<T>> {
        private final Supplier<T> work;
        private @Nullable Thread thread;
        private boolean cancelled;

        Task(Supplier<T> work) {
            this.work = work;
        }

        @Override
        public Optional<T> get() {
            setThread(Thread.currentThread());
            try {
                return isCancelled() ? Optional.empty() : Optional.of(work.get());
            } catch (RuntimeException failure) {
                if (isCancelled()) {
                    return Optional.empty();
                }
                throw failure;
            } finally {
                setThread(null);
                Thread.interrupted();
            }
        }

        synchronized void cancel() {
            cancelled = true;
            if (thread != null) {
                thread.interrupt();
            }
        }

        synchronized boolean isCancelled() {
            return cancelled;
        }

        private synchronized void setThread(@Nullable Thread value) {
            thread = value;
        }
    }
}
