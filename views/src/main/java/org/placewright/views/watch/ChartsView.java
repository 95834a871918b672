package org.placewright.views.watch;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import org.placewright.model.node.NodeTable;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Plot;
import org.placewright.model.status.Activity;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.map.ChartCanvas;

/** Utilisation, queue depth, wait and hops, over the time for which every job is in view. */
public final class ChartsView extends SnapshotTab<List<Plot>> {
    private static final int SLICES = 80;

    private final ChartCanvas drawing = new ChartCanvas("charts", "Charts of utilisation, waiting jobs, wait and hops");
    private final Label hint = Controls.muted("The charts appear once there are jobs and time has passed.");
    private final ObservableValue<Palette> palette;

    public ChartsView(Context context) {
        super(context.model());
        palette = context.palette();
        Controls.onChange(palette, this::update);
        getChildren().addAll(drawing, hint);
    }

    @Override
    Supplier<List<Plot>> work(Snapshot snapshot) {
        return () -> {
            NodeTable nodes = snapshot.cluster().nodes();
            long from = snapshot.completeSince();
            Activity activity = new Activity(from, snapshot.clock(), SLICES, nodes.cores(nodes.all()));
            snapshot.jobs().forEach(activity::add);
            return from >= snapshot.clock()
                    ? List.of()
                    : Plot.overTime(
                            Map.of("", activity),
                            time -> snapshot.timeBase().format(time).replaceAll("^\\d{4}-(?=\\d\\d-)|:\\d\\d$", ""));
        };
    }

    @Override
    void show(List<Plot> plots) {
        hint.setVisible(plots.isEmpty());
        drawing.show(plots, 4, palette.getValue());
    }
}
