package org.placewright.views.live;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.StackPane;
import org.placewright.model.check.Difference;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.table.Column;
import org.placewright.views.table.DataTable;
import org.placewright.views.table.RowKind;
import org.placewright.views.table.TableData;

/** How the running cluster differs from the design. A row selects its nodes. */
public final class DriftView extends StackPane {
    public DriftView(Context context, LiveModel live, ObservableValue<Boolean> showing) {
        List<Column<Difference>> columns = List.of(
                Column.of("Where", difference -> switch (difference.change()) {
                    case ADDED -> "only on the running cluster";
                    case REMOVED -> "only in the design";
                    case CHANGED -> "from design to running";
                }),
                Column.of("What", Difference::message));
        DataTable<Difference> table =
                new DataTable<>(context, "drift", RowKind.of("difference", Difference::message), showing, snapshot -> {
                    List<Difference> drift = live.viewValue()
                            .getValue()
                            .map(LiveModel.View::drift)
                            .orElse(List.of());
                    return () -> new TableData<>(drift, columns);
                });
        table.whenEmpty(() -> live.viewValue().getValue().isPresent()
                ? "It runs as designed."
                : "Switch to Live to compare the running cluster with this design.");
        table.onPick(picked -> context.model()
                .select(new Focus.Nodes(picked.stream()
                        .flatMap(difference -> difference.nodes().stream())
                        .distinct()
                        .toList())));
        Controls.follow(live.viewValue(), seen -> table.reload());
        getChildren().add(table);
    }
}
