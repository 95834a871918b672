package org.placewright.views.watch;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.job.Run;
import org.placewright.model.picture.JobTimeline;
import org.placewright.model.picture.TimelineBars;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.map.ChartCanvas;

/** The Timeline page. A click selects a job, a drag up or down selects nodes, and the arrow keys go from job to job. */
public final class TimelineView extends VBox {
    private static final double LEAST_DRAG = 5;

    private final WorkspaceModel model;
    private final TimelineModel timeline;
    private final ChartCanvas drawing = new ChartCanvas("timeline", "Timeline of the jobs by node");
    private final Label under =
            Controls.withId(Controls.styled(new Label(), Styles.TEXT_MUTED, "page-note"), "timeline-hover");
    private double pressedAt;

    public TimelineView(Context context, ObservableValue<Boolean> showing) {
        model = context.model();
        timeline = new TimelineModel(model, showing);
        ComboBox<Long> span = Controls.named(
                Controls.choice(
                        "timeline-span",
                        TimelineModel.SPANS,
                        seconds -> seconds == 0 ? "Fit the jobs" : Durations.format(seconds) + " each way",
                        0L),
                "How far it looks back and ahead");
        span.valueProperty().bindBidirectional(timeline.spanProperty());
        Button all =
                Controls.tool("timeline-all", Feather.MAXIMIZE, "All nodes", () -> model.select(new Focus.Nothing()));
        Label caption = Controls.fixed("", Styles.TEXT_MUTED);
        caption.setId("timeline-caption");
        getChildren().addAll(Controls.toolBar(span, all, caption), Controls.growing(drawing), under);

        Runnable paint = () -> shown().ifPresent(now -> {
            Set<Long> selected = model.focus().jobIds();
            all.setDisable(now.rows().length == now.table().size());
            caption.setText(Words.count(now.rows().length, "node") + ", "
                    + now.timeBase().brief(now.from()) + " to " + now.timeBase().brief(now.to()));
            drawing.show((surface, area) ->
                    now.paint(surface, area, context.palette().getValue(), selected));
        });
        Stream.of(timeline.timelineValue(), context.palette(), model.focusValue())
                .forEach(source -> Controls.onChange(source.when(showing), paint));
        listen();
        explain(Optional.empty());
    }

    private Optional<JobTimeline> shown() {
        return timeline.timelineValue().getValue();
    }

    private void listen() {
        drawing.setFocusTraversable(true);
        drawing.setOnMouseMoved(event -> explain(barAt(event)));
        drawing.setOnMouseExited(event -> explain(Optional.empty()));
        drawing.setOnMousePressed(event -> {
            pressedAt = event.getY();
            drawing.requestFocus();
        });
        drawing.setOnMouseDragged(event -> shown().ifPresent(now -> under.setText("Show only "
                + HostList.brief(now.table().names(now.nodesBetween(drawing.area(), pressedAt, event.getY()))))));
        drawing.setOnMouseReleased(event -> shown().ifPresent(now -> {
            if (Math.abs(event.getY() - pressedAt) >= LEAST_DRAG) {
                model.select(
                        new Focus.Nodes(now.table().names(now.nodesBetween(drawing.area(), pressedAt, event.getY()))));
            } else {
                barAt(event).filter(bar -> bar.job() != 0).ifPresent(bar -> model.select(new Focus.OfJob(bar.job())));
            }
        }));
        drawing.setOnKeyPressed(event -> {
            if (event.getCode().isArrowKey()) {
                int direction = event.getCode() == KeyCode.UP || event.getCode() == KeyCode.LEFT ? -1 : 1;
                shown().ifPresent(now -> now.jobBeside(
                                model.focus() instanceof Focus.OfJob job ? job.id() : 0, direction)
                        .ifPresent(id -> model.select(new Focus.OfJob(id))));
                event.consume();
            }
        });
    }

    private Optional<TimelineBars.Bar> barAt(MouseEvent event) {
        return shown().flatMap(now -> now.barAt(drawing.area(), event.getX(), event.getY()));
    }

    private void explain(Optional<TimelineBars.Bar> pointedAt) {
        TimeBase times = model.timeBase();
        under.setText(pointedAt
                .map(bar -> switch (bar.kind()) {
                    case OUT_OF_USE -> "Out of use, which the forecast takes to last";
                    case RESERVED -> "Reservation " + bar.label() + ", from " + times.brief(bar.from());
                    case RAN -> "Job " + bar.label() + ", started " + times.brief(bar.from());
                    case TO_LIMIT ->
                        "Job " + bar.label()
                                + (bar.to() >= Run.FOREVER
                                        ? ", without a time limit"
                                        : ", until " + times.brief(bar.to()) + " at the latest");
                    case PLANNED -> "Job " + bar.label() + ", forecast to start " + times.brief(bar.from());
                })
                .orElse("The forecast is Placewright's, if every job runs to its limit and no other arrives."));
    }
}
