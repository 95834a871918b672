package org.placewright.views.watch;

import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.StackPane;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** A tab that works out its contents from each snapshot, in the background, and only while it can be seen. */
public abstract class SnapshotTab<T> extends StackPane {
    final WorkspaceModel model;
    private final LatestTask working;
    private final BooleanProperty showing = new SimpleBooleanProperty();

    SnapshotTab(WorkspaceModel model) {
        this.model = model;
        working = new LatestTask(model.threads());
        Stream.of(model.snapshotValue(), showing).forEach(source -> Controls.onChange(source, this::update));
    }

    public final SnapshotTab<T> updatedWhile(ObservableValue<Boolean> seen) {
        showing.bind(seen);
        return this;
    }

    final void update() {
        if (showing.get()) {
            working.computeNext(work(model.snapshot()), this::show, model::report);
        }
    }

    abstract Supplier<T> work(Snapshot snapshot);

    abstract void show(T contents);
}
