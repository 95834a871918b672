package org.placewright.views.charts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.placewright.model.node.NodeTable;
import org.placewright.model.picture.Plot;
import org.placewright.model.status.Activity;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EvenGrid;

/** Plots side by side, as many in a row as have room. */
public final class PlotGrid extends EvenGrid {
    private final List<PlotChart> charts = new ArrayList<>();

    public PlotGrid(double leastWidth, int mostColumns) {
        super(leastWidth, mostColumns);
    }

    /** Of the time for which every job is in view; none before any has passed. */
    public static List<Plot> overTime(Snapshot snapshot) {
        NodeTable nodes = snapshot.cluster().nodes();
        long from = snapshot.completeSince();
        if (from >= snapshot.clock()) {
            return List.of();
        }
        Activity activity = new Activity(from, snapshot.clock(), 81, nodes.cores(nodes.all()));
        snapshot.jobs().forEach(activity::add);
        return Plot.overTime(
                Map.of("", activity),
                time -> snapshot.timeBase().format(time).replaceAll("^\\d{4}-(?=\\d\\d-)|:\\d\\d$", ""));
    }

    public void show(List<Plot> plots) {
        if (plots.size() != charts.size()) {
            charts.clear();
            plots.forEach(plot -> charts.add(Controls.styled(new PlotChart(plot), "card")));
            getChildren().setAll(charts);
        } else {
            IntStream.range(0, plots.size()).forEach(at -> charts.get(at).show(plots.get(at)));
        }
    }
}
