package org.placewright.views.watch;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import org.placewright.model.picture.Plot;
import org.placewright.views.charts.PlotGrid;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Derived;
import org.placewright.views.common.WorkspaceModel;

/** Utilisation, queue depth, wait and hops, over the time for which every job is in view. */
public final class ChartsView extends StackPane {
    public ChartsView(WorkspaceModel model, ObservableValue<Boolean> showing) {
        PlotGrid grid = Controls.withId(new PlotGrid(300, 2), "charts");
        Label hint = Controls.muted("The charts appear once there are jobs and time has passed.");
        getStyleClass().add("cards");
        getChildren().addAll(grid, hint);
        new Derived<List<Plot>>(
                        model, "Drawing the charts", showing, snapshot -> () -> PlotGrid.overTime(snapshot), plots -> {
                            hint.setVisible(plots.isEmpty());
                            grid.show(plots);
                        })
                .refresh();
    }
}
