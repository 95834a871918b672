package org.placewright.views.past;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.VBox;
import org.placewright.model.past.UseCharts;
import org.placewright.model.picture.Plot;
import org.placewright.model.text.Words;
import org.placewright.views.charts.PlotChart;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EvenGrid;
import org.placewright.views.common.WorkspaceModel;

/** The Overview's charts of the real cluster's recorded use. It is hidden until there is a reading. */
public final class UseHistory extends VBox {

    private final BooleanProperty hasCharts = new SimpleBooleanProperty();
    private final List<PlotChart> charts = new ArrayList<>();
    private final EvenGrid grid = new EvenGrid(220, 5);

    public UseHistory(WorkspaceModel model, ObservableValue<Boolean> showing) {
        super(6);
        setId("use-history");
        ObservableValue<Boolean> isWanted =
                showing.flatMap(on -> model.modeProperty().map(mode -> on && mode != WorkspaceModel.Mode.SIMULATION));
        Controls.shownWhen(this, hasCharts.and(model.modeProperty().isNotEqualTo(WorkspaceModel.Mode.SIMULATION)));
        ComboBox<UseCharts.Span> span = Controls.named(
                Controls.choice(
                        "use-span",
                        List.of(UseCharts.Span.values()),
                        own -> "The last " + Words.of(own),
                        UseCharts.Span.DAY),
                "How far back the charts go");
        getChildren()
                .addAll(
                        Controls.row(
                                Controls.fixed("The real cluster", "card-title"),
                                span,
                                Controls.fixed("Nothing is known of a shaded time.", Styles.TEXT_MUTED)),
                        grid);
        FromPast<List<Plot>> loading = new FromPast<>(
                model,
                model.task("Drawing the recorded use"),
                isWanted,
                () -> {
                    UseCharts.Span chosen = span.getValue();
                    return past -> past.charts(chosen, Instant.now().getEpochSecond());
                },
                this::show);
        Controls.follow(span.valueProperty(), chosen -> loading.reload());
    }

    private void show(List<Plot> plots) {
        hasCharts.set(!plots.isEmpty());
        if (plots.size() != charts.size()) {
            charts.clear();
            plots.forEach(plot -> charts.add(Controls.styled(PlotChart.withGaps(plot), "card")));
            grid.getChildren().setAll(charts);
        } else {
            IntStream.range(0, plots.size()).forEach(at -> charts.get(at).show(plots.get(at)));
        }
    }
}
