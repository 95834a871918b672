package org.placewright.views.common;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Snapshot;

/** A value that is worked out from each snapshot in the background, and only while it can be seen. Its owner makes the first {@link #refresh}. */
public final class Derived<T> {
    private static final int MANY_JOBS = 10_000;
    /** A page that returns is drawn first, since work on many jobs takes a core and stops all threads to collect its garbage. */
    private static final Duration HEAD_START = Duration.ofMillis(200);

    private final WorkspaceModel model;
    private final ObservableValue<Boolean> showing;
    private final LatestTask task;
    private final Function<Snapshot, Supplier<T>> work;
    private final Consumer<T> done;
    private Consumer<Refusal> refused;
    private boolean isStale;

    /** @param work reads its other inputs at once, and leaves the slow part to its supplier */
    public Derived(
            WorkspaceModel model,
            String title,
            ObservableValue<Boolean> showing,
            Function<Snapshot, Supplier<T>> work,
            Consumer<T> done) {
        this.model = model;
        this.showing = showing;
        this.work = work;
        this.done = done;
        refused = model::report;
        task = model.task(title);
        Stream.of(model.snapshotValue(), model.modeProperty())
                .forEach(source -> Controls.onChange(source, this::refresh));
        Controls.onChange(showing, () -> {
            if (!showing.getValue()) {
                isStale |= task.isBusy();
                task.cancel();
            } else if (isStale) {
                refresh(model.snapshot().jobs().size() > MANY_JOBS ? HEAD_START : Duration.ZERO);
            }
        });
    }

    public Derived<T> onRefusal(Consumer<Refusal> value) {
        refused = value;
        return this;
    }

    /** What is under way is still delivered, so that a running clock cannot starve it. */
    public void refresh() {
        refresh(Duration.ZERO);
    }

    private void refresh(Duration delay) {
        isStale = !showing.getValue();
        if (!isStale) {
            Supplier<T> slowPart = work.apply(model.snapshot());
            task.computeNext(
                    () -> {
                        LockSupport.parkNanos(delay.toNanos());
                        return slowPart.get();
                    },
                    done,
                    refused);
        }
    }

    /** For a change of the user's, which makes what is under way useless. */
    public void restart() {
        task.cancel();
        refresh();
    }
}
