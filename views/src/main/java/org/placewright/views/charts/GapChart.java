package org.placewright.views.charts;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.shape.ClosePath;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.PathElement;
import org.placewright.views.common.Controls;

/** A chart of lines over whole steps. A step without a value breaks its line, and is shaded if no series has one. */
final class GapChart extends LineChart<Number, Number> {

    private final NumberAxis steps;
    private final javafx.scene.shape.Path shade = Controls.styled(new javafx.scene.shape.Path(), "chart-gap");

    GapChart(NumberAxis steps, NumberAxis values) {
        super(steps, values);
        this.steps = steps;
        getPlotChildren().add(shade);
    }

    @Override
    protected void layoutPlotChildren() {
        BitSet known = new BitSet();
        for (Series<Number, Number> series : getData()) {
            List<PathElement> line = new ArrayList<>();
            int last = -2;
            for (Data<Number, Number> point : series.getData()) {
                int step = point.getXValue().intValue();
                double y = getYAxis().getDisplayPosition(point.getYValue());
                // A value is level across its step, so that one between two gaps can be seen.
                line.add(step == last + 1 ? new LineTo(edge(step), y) : new MoveTo(edge(step), y));
                line.add(new LineTo(edge(step + 1), y));
                known.set(step);
                last = step;
            }
            ((javafx.scene.shape.Path) series.getNode()).getElements().setAll(line);
        }
        int count = (int) steps.getUpperBound() + 1;
        double bottom = getYAxis().getHeight();
        shade.getElements().clear();
        for (int from = known.nextClearBit(0); from < count; ) {
            int to = known.nextSetBit(from) < 0 ? count : known.nextSetBit(from);
            shade.getElements()
                    .addAll(
                            new MoveTo(edge(from), 0),
                            new LineTo(edge(to), 0),
                            new LineTo(edge(to), bottom),
                            new LineTo(edge(from), bottom),
                            new ClosePath());
            from = known.nextClearBit(to);
        }
    }

    /** The steps share the axis equally, so that the first and the last are whole. */
    private double edge(int step) {
        return steps.getWidth() * step / (steps.getUpperBound() + 1);
    }
}
