package org.placewright.views.past;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.placewright.model.recording.RealPast;
import org.placewright.views.common.Controls;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** A value that is read from the real cluster's past in the background: while it can be seen, and again when more has been recorded. */
final class FromPast<T> {

    /** A slow question is asked so seldom that it takes a small part of a core. */
    private static final int REST = 20;

    private final WorkspaceModel model;
    private final ObservableValue<Boolean> showing;
    private final LatestTask task;
    private final Supplier<Function<RealPast, T>> question;
    private final Consumer<T> done;
    private final PauseTransition resting = new PauseTransition();
    private boolean isStale = true;
    private @Nullable T last;

    /** The owner makes the first {@link #reload}. The supplier reads its inputs at once, and leaves the slow part to its function. */
    FromPast(
            WorkspaceModel model,
            LatestTask task,
            ObservableValue<Boolean> showing,
            Supplier<Function<RealPast, T>> question,
            Consumer<T> done) {
        this.model = model;
        this.task = task;
        this.showing = showing;
        this.question = question;
        this.done = done;
        resting.setOnFinished(event -> askIfStale());
        Controls.onChange(showing, this::askIfStale);
        // Only while it is seen, or the model would keep every inspector's page that was ever shown.
        Controls.onChange(model.pastVersionValue().when(showing), () -> {
            isStale = true;
            askIfStale();
        });
    }

    /** For a change of the user's. */
    void reload() {
        task.cancel();
        resting.stop();
        isStale = true;
        askIfStale();
    }

    private void askIfStale() {
        if (!isStale
                || !showing.getValue()
                || task.isBusy()
                || resting.getStatus() == Animation.Status.RUNNING
                || model.session().isClosed()) {
            return;
        }
        isStale = false;
        long start = System.nanoTime();
        Function<RealPast, T> slowPart = question.get();
        RealPast past = new RealPast(model.session().longWork().realPast());
        task.compute(
                () -> slowPart.apply(past),
                value -> {
                    resting.setDuration(javafx.util.Duration.millis(Math.max(
                            1, REST * ((double) (System.nanoTime() - start) / 1e6 - 500))));
                    resting.playFromStart();
                    // Most readings change nothing, and a page that is built anew loses the keyboard.
                    if (!value.equals(last)) {
                        last = value;
                        done.accept(value);
                    }
                },
                model::report);
    }
}
