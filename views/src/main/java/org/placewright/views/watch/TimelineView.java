package org.placewright.views.watch;

import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import org.placewright.model.node.NodeSet;
import org.placewright.model.picture.JobTimeline;
import org.placewright.model.picture.Palette;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.map.ChartCanvas;

/** The jobs by node over time, for the selected nodes or else for all. A click selects a job. */
public final class TimelineView extends SnapshotTab<JobTimeline> {
    private final ChartCanvas drawing = new ChartCanvas("timeline", "Timeline of the jobs by node");
    private final Label hint = Controls.muted("The timeline appears once there are jobs and time has passed.");
    private final ObservableValue<Palette> palette;

    public TimelineView(Context context) {
        super(context.model());
        palette = context.palette();
        Stream.of(palette, model.focusValue()).forEach(source -> Controls.onChange(source, this::update));
        getChildren().addAll(drawing, hint);
    }

    @Override
    Supplier<JobTimeline> work(Snapshot snapshot) {
        long selected = model.focus() instanceof Focus.OfJob job ? job.id() : 0;
        NodeSet nodes = selected > 0 || model.highlighted().isEmpty()
                ? snapshot.cluster().nodes().all()
                : model.highlighted();
        return () -> new JobTimeline(
                snapshot.cluster().nodes(),
                nodes,
                snapshot.jobs(),
                snapshot.timeBase(),
                snapshot.completeSince(),
                snapshot.clock(),
                selected);
    }

    @Override
    void show(JobTimeline timeline) {
        hint.setVisible(timeline.from() >= timeline.to());
        drawing.setVisible(!hint.isVisible());
        drawing.show((surface, area) -> timeline.paint(surface, area, palette.getValue()));
        drawing.setOnMouseClicked(event -> model.select(timeline.jobAt(drawing.area(), event.getX(), event.getY())
                .<Focus>map(job -> new Focus.OfJob(job.id()))
                .orElseGet(Focus.Nothing::new)));
    }
}
