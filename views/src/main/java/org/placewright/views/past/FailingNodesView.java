package org.placewright.views.past;

import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.StackPane;
import org.placewright.model.past.FailingNode;
import org.placewright.model.recording.RealPast;
import org.placewright.views.common.Context;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.table.Column;
import org.placewright.views.table.DataTable;
import org.placewright.views.table.RowKind;
import org.placewright.views.table.TableData;

/** The real nodes that keep going out of use, or on which jobs fail far more often than on their like. A row selects its node. */
public final class FailingNodesView extends StackPane {

    private Optional<List<FailingNode>> found = Optional.of(List.of());

    public FailingNodesView(Context context, ObservableValue<Boolean> showing) {
        WorkspaceModel model = context.model();
        List<Column<FailingNode>> columns = List.of(
                Column.of("Node", FailingNode::node),
                Column.of("In the last " + RealPast.RECENT.toDays() + " days", FailingNode::message));
        DataTable<FailingNode> table =
                new DataTable<>(context, "failing", RowKind.of("node", FailingNode::node), showing, snapshot -> {
                    List<FailingNode> rows = found.orElse(List.of());
                    return () -> new TableData<>(rows, columns);
                });
        table.whenEmpty(() -> found.isPresent()
                ? "No real node keeps going out of use, or has far more failed jobs than its like."
                : RecordedChangesView.NOTHING_RECORDED);
        table.onPick(picked -> model.select(
                new Focus.Nodes(picked.stream().map(FailingNode::node).toList())));
        new FromPast<Optional<List<FailingNode>>>(
                        model,
                        model.task("Looking for nodes that keep failing"),
                        showing,
                        () -> past -> past.isEmpty() ? Optional.empty() : Optional.of(past.recentlyFailingNodes()),
                        nodes -> {
                            found = nodes;
                            table.reload();
                        })
                .reload();
        getChildren().add(table);
    }
}
