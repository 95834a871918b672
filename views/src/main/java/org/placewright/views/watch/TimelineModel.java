package org.placewright.views.watch;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.placewright.model.explain.PlannedRuns;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;
import org.placewright.model.node.NodeTable;
import org.placewright.model.picture.JobTimeline;
import org.placewright.model.picture.TimelineBars;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Derived;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;

/** The timeline of the selected nodes, or else of all. The forecast follows by itself, since it takes longer. */
public final class TimelineModel {
    /** How far it looks back and ahead, in seconds. With 0 it fits the jobs. */
    public static final List<Long> SPANS = LongStream.of(0, 1, 3, 6, 12, 24, 48, 96, 168, 720)
            .mapToObj(hours -> 3600 * hours)
            .toList();

    private static final long NEAR = 43 * 3600;

    private final ObjectProperty<Long> span = new SimpleObjectProperty<>(0L);
    private final ObjectProperty<Optional<JobTimeline>> timeline = new SimpleObjectProperty<>(Optional.empty());
    private PlannedRuns plan = PlannedRuns.NONE;
    private Optional<Focus> narrowedTo = Optional.empty();

    public TimelineModel(WorkspaceModel model, ObservableValue<Boolean> showing) {
        Derived<JobTimeline> laying = new Derived<>(
                model, "Laying out the timeline", showing, this::layOut, made -> timeline.set(Optional.of(made)));
        Derived<PlannedRuns> planning = new Derived<>(
                model,
                "Making the forecast",
                showing,
                snapshot -> {
                    long chosen = span.get();
                    return () -> snapshot.isPast()
                            ? PlannedRuns.NONE
                            : PlannedRuns.of(
                                    snapshot.explainer().context(),
                                    snapshot.engineState(),
                                    snapshot.clock() + ahead(snapshot, chosen));
                },
                made -> {
                    plan = made;
                    laying.refresh();
                });
        // The ids of the real cluster's jobs and of the simulation's have nothing in common.
        Controls.onChange(model.modeProperty(), () -> {
            plan = PlannedRuns.NONE;
            laying.restart();
            planning.restart();
        });
        Controls.follow(model.focusValue(), focus -> {
            // A click on a job leaves the rows as they are.
            if (focus.jobIds().isEmpty()) {
                narrowedTo = Optional.of(focus);
                laying.restart();
            }
        });
        Controls.follow(span, chosen -> {
            laying.restart();
            planning.restart();
        });
    }

    public ObjectProperty<Long> spanProperty() {
        return span;
    }

    public ObservableValue<Optional<JobTimeline>> timelineValue() {
        return timeline;
    }

    private Supplier<JobTimeline> layOut(Snapshot snapshot) {
        long chosen = span.get();
        PlannedRuns known = plan;
        Optional<Focus> focus = narrowedTo;
        return () -> {
            NodeTable table = snapshot.cluster().nodes();
            int[] rows = focus.map(own -> own.nodes(snapshot))
                    .filter(nodes -> !nodes.isEmpty())
                    .orElse(table.all())
                    .toArray();
            long now = snapshot.clock();
            long ahead = ahead(snapshot, chosen);
            long from = Math.min(
                    now,
                    Math.max(
                            snapshot.completeSince(),
                            chosen > 0
                                    ? now - chosen
                                    : snapshot.usage().unfinished() > 0 ? now - 2 * ahead : Long.MIN_VALUE));
            // The forecast may be of an earlier snapshot.
            List<PlannedRuns.Planned> runs = known.runs().stream()
                    .filter(planned -> snapshot.job(planned.job().id())
                            .filter(job -> job.state() == JobState.QUEUED)
                            .isPresent())
                    .toList();
            return new JobTimeline(
                    table,
                    rows,
                    TimelineBars.of(table, rows, snapshot.engineState(), snapshot.jobs(), runs, from, now + ahead),
                    snapshot.timeBase(),
                    from,
                    now,
                    now + ahead,
                    known.completeUntil());
        };
    }

    /** To fit, it is twice the time in which nine of ten running jobs reach their limits, and takes in a reservation that is near. */
    private static long ahead(Snapshot snapshot, long chosen) {
        long[] left = snapshot.usage().running().stream()
                .mapToLong(job -> job.run().orElseThrow().deadline() - snapshot.clock())
                .filter(seconds -> seconds < Run.FOREVER / 2)
                .sorted()
                .toArray();
        long wanted = Math.max(
                left.length == 0 ? 1 : 2 * left[left.length * 9 / 10],
                snapshot.engineState().reservations().stream()
                        .mapToLong(one -> one.startAt(snapshot.clock()) - snapshot.clock())
                        .filter(seconds -> seconds > 0 && seconds < NEAR)
                        .map(seconds -> seconds + seconds / 10)
                        .min()
                        .orElse(0));
        return chosen > 0
                ? chosen
                : SPANS.stream()
                        .filter(round -> round >= Math.max(1, wanted))
                        .findFirst()
                        .orElse(SPANS.get(SPANS.size() - 1));
    }
}
