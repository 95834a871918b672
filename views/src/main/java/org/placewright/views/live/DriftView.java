package org.placewright.views.live;

import java.util.List;
import javafx.scene.control.TableView;
import javafx.scene.layout.StackPane;
import org.placewright.model.check.Difference;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.TableRows;
import org.placewright.views.common.WorkspaceModel;

/** How the running cluster differs from the design. A row selects its nodes. */
public final class DriftView extends StackPane {
    public DriftView(WorkspaceModel model, LiveModel live) {
        TableView<Difference> table = Controls.table("drift", "");
        Controls.column(table, "Where", 200, difference -> switch (difference.change()) {
            case ADDED -> "only on the running cluster";
            case REMOVED -> "only in the design";
            case CHANGED -> "from design to running";
        });
        Controls.column(table, "What", 1000, Difference::message);
        TableRows<Difference> rows = new TableRows<>(
                model, table, Difference::message, difference -> model.select(new Focus.Nodes(difference.nodes())));
        Controls.follow(live.viewValue(), seen -> {
            table.setPlaceholder(Controls.muted(
                    seen.isPresent()
                            ? "It runs as designed."
                            : "Switch to Live to compare the running cluster with this design."));
            rows.show(() -> seen.map(LiveModel.View::drift).orElse(List.of()));
        });
        getChildren().add(table);
    }
}
