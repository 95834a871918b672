package org.placewright.views.watch;

import java.util.List;
import java.util.function.Supplier;
import javafx.scene.control.TableView;
import org.placewright.model.status.QueueStatus;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.TableRows;
import org.placewright.views.common.WorkspaceModel;

/** A row for each queue: its jobs, what is free, and the largest job that could start. */
public final class QueuesView extends SnapshotTab<List<QueueStatus>> {

    private final TableRows<QueueStatus> rows;

    public QueuesView(WorkspaceModel model) {
        super(model);
        TableView<QueueStatus> table = Controls.table("queue-status", "");
        QueueStatus.columns()
                .forEach((title, cell) -> Controls.column(table, title, width(title), cell)
                        .setComparator(NaturalOrder.by(text -> text.replace(",", ""))));
        rows = new TableRows<>(model, table, QueueStatus::name, queue -> model.select(new Focus.OfQueue(queue.name())));
        getChildren().add(table);
    }

    /** The cells of amounts are longer than their titles. */
    private static double width(String title) {
        return title.equals("In use") ? 220 : 24 + 7.0 * title.length() + (title.startsWith("Free") ? 70 : 0);
    }

    @Override
    Supplier<List<QueueStatus>> work(Snapshot snapshot) {
        return () -> QueueStatus.of(snapshot.cluster(), snapshot.design().fabric(), snapshot.engineState());
    }

    @Override
    void show(List<QueueStatus> queues) {
        rows.show(() -> queues);
    }
}
