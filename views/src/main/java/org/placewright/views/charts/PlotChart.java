package org.placewright.views.charts;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.scene.chart.BarChart;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.placewright.model.picture.Plot;
import org.placewright.views.common.Controls;

/** A plot as one of JavaFX's charts. Later plots must have the first one's style. */
public final class PlotChart extends VBox {
    private static final int TIME_LABELS = 2;
    private static final int SERIES_COLOURS = 8;

    private final NumberAxis values = new NumberAxis();
    private final Label title = Controls.paragraph("", "chart-heading");
    private final FlowPane legend = Controls.styled(Controls.flow(List.of()), "series-legend");
    private final Consumer<Plot> filling;
    private Plot plot;

    public PlotChart(Plot first) {
        this(first, LineChart::new);
    }

    /** For lines that must not be drawn across a step without a value. */
    public static PlotChart withGaps(Plot first) {
        return new PlotChart(first, GapChart::new);
    }

    private PlotChart(Plot first, BiFunction<NumberAxis, NumberAxis, LineChart<Number, Number>> lineChart) {
        plot = first;
        values.setAutoRanging(false);
        values.setMinorTickVisible(false);
        values.setTickLabelFormatter(formatter(value -> plot.unit().format(value)));
        XYChart<?, Number> chart;
        if (first.style() == Plot.Style.BARS) {
            CategoryAxis categories = new CategoryAxis(FXCollections.observableArrayList(first.labels()));
            BarChart<String, Number> bars = new BarChart<>(categories, values);
            bars.setBarGap(1);
            filling = next -> {
                categories.getCategories().setAll(next.labels());
                fill(bars, next, next.labels()::get);
            };
            chart = bars;
        } else {
            NumberAxis steps = new NumberAxis();
            steps.setAutoRanging(false);
            steps.setMinorTickVisible(false);
            LineChart<Number, Number> lines = lineChart.apply(steps, values);
            lines.setCreateSymbols(false);
            filling = next -> {
                steps.setUpperBound(next.labels().size() - 1);
                steps.setTickUnit((next.labels().size() - 1.0) / TIME_LABELS);
                // A new formatter makes the axis ask for its labels again.
                steps.setTickLabelFormatter(formatter(step -> next.labels().get((int)
                        Math.max(0, Math.min(next.labels().size() - 1, Math.round(step))))));
                fill(lines, next, step -> step);
            };
            chart = lines;
        }
        // JavaFX leaves its own legend out of a chart as low as this.
        chart.setLegendVisible(false);
        chart.setAnimated(false);
        chart.setVerticalGridLinesVisible(false);
        chart.setHorizontalZeroLineVisible(false);
        chart.setVerticalZeroLineVisible(false);
        chart.setMinSize(0, 0);
        chart.setPrefSize(200, 150);
        getChildren()
                .addAll(
                        title,
                        Controls.growing(chart),
                        Controls.shownWhen(
                                legend, Bindings.size(legend.getChildren()).greaterThan(1)));
        show(first);
    }

    public void show(Plot next) {
        plot = next;
        title.setText(next.title());
        double step = next.step(4);
        values.setUpperBound(step * Math.max(1, Math.ceil(next.highest() / step - 1e-6)));
        values.setTickUnit(step);
        filling.accept(next);
        legend.getChildren()
                .setAll(IntStream.range(0, next.series().size())
                        .mapToObj(at -> key(next.series().get(at).name(), at))
                        .toList());
    }

    private Label key(String name, int series) {
        Region colour = Controls.styled(new Region(), "series-key");
        colour.setStyle("-fx-background-color: -color-chart-" + (series % SERIES_COLOURS + 1));
        Label label = Controls.paragraph(name);
        label.setGraphic(colour);
        label.setMaxWidth(260);
        return label;
    }

    /** The series stay, since new ones would be styled anew. */
    private static <X> void fill(XYChart<X, Number> chart, Plot plot, IntFunction<X> place) {
        for (int at = 0; at < plot.series().size(); at++) {
            Plot.Series series = plot.series().get(at);
            if (at == chart.getData().size()) {
                chart.getData().add(new XYChart.Series<>(series.name(), FXCollections.observableArrayList()));
            }
            chart.getData()
                    .get(at)
                    .getData()
                    .setAll(IntStream.range(0, series.values().length)
                            .filter(step -> Double.isFinite(series.values()[step]))
                            .mapToObj(step -> new XYChart.Data<X, Number>(place.apply(step), series.values()[step]))
                            .toList());
        }
    }

    private static StringConverter<Number> formatter(DoubleFunction<String> text) {
        return new StringConverter<>() {
            @Override
            public String toString(Number value) {
                return text.apply(value.doubleValue());
            }

            @Override
            public Number fromString(String typed) {
                throw new UnsupportedOperationException("an axis is not edited");
            }
        };
    }
}
