package org.placewright.views.queues;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.Settings;
import org.placewright.model.status.QueueStatus;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.policy.PolicySheets;
import org.placewright.views.table.Column;
import org.placewright.views.table.DataTable;
import org.placewright.views.table.RowKind;
import org.placewright.views.table.TableData;

/** A row for each queue: its jobs, what is free, the largest job that could start, and its main limits. */
public final class QueuesView extends StackPane {
    private static final Set<String> FURTHER = Set.of("Largest job on one switch", "Blocked");

    public QueuesView(Context context, ObservableValue<Boolean> showing) {
        WorkspaceModel model = context.model();
        DataTable<QueueStatus> table = new DataTable<>(
                context,
                "queue-status",
                RowKind.of("queue", QueueStatus::name),
                showing,
                snapshot -> () -> rowsOf(snapshot));
        Runnable edit = () -> table.selectedRows().stream()
                .findFirst()
                .ifPresentOrElse(
                        queue -> PolicySheets.ofQueue(context, queue.name()),
                        () -> model.report(new Refusal("select a queue first")));
        table.lead(
                PolicySheets.editButton(model, "edit-queue", edit),
                Controls.shownWhen(
                        Controls.tool("add-queue", Feather.PLUS, "New queue\u2026", new QueueSheets(context)::create),
                        model.editableValue()));
        table.onPick(queues -> model.select(new Focus.OfQueue(queues.get(0).name())));
        table.onActivate(queue -> edit.run());
        Controls.follow(
                model.focusValue(),
                focus -> table.mark(focus instanceof Focus.OfQueue queue ? Set.of(queue.name()) : Set.of()));
        table.reload();
        getChildren().add(table);
    }

    private static TableData<QueueStatus> rowsOf(Snapshot snapshot) {
        Cluster cluster = snapshot.cluster();
        Function<QueueStatus, Queue> queue = status -> cluster.requireQueue(status.name());
        List<Column<QueueStatus>> columns = new ArrayList<>();
        Map<String, Function<QueueStatus, OptionalLong>> counts = Map.of(
                "Running",
                QueueStatus::running,
                "Waiting",
                QueueStatus::waiting,
                "Blocked",
                QueueStatus::blocked,
                "Idle nodes",
                QueueStatus::idleNodes,
                "Free cores",
                status -> status.supply(ResourceKind.CORES).free());
        QueueStatus.columns()
                .forEach((title, cell) -> columns.add(Optional.ofNullable(counts.get(title))
                        .map(count -> Column.count(title, count))
                        .orElseGet(() -> Column.of(title, cell))
                        .with(Column.Trait.HIDDEN, FURTHER.contains(title))));
        columns.addAll(
                1,
                List.of(
                        Column.count(
                                "Nodes",
                                status -> OptionalLong.of(
                                        cluster.members(queue.apply(status)).size())),
                        Column.duration(
                                "Longest job", status -> queue.apply(status).get(Settings.MAX_TIME)),
                        Column.count(
                                "Priority",
                                status -> OptionalLong.of(queue.apply(status).get(Settings.PRIORITY)))));
        return new TableData<>(QueueStatus.of(cluster, snapshot.design().fabric(), snapshot.engineState()), columns);
    }
}
