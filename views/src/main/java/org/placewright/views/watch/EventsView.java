package org.placewright.views.watch;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.TableView;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobFacts;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.ClusterEvent;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.TableRows;
import org.placewright.views.common.WorkspaceModel;

/** What has happened to the jobs and to the cluster, newest first. */
public final class EventsView extends SnapshotTab<List<EventsView.Line>> {
    private static final int MAX_EVENTS = 5_000;

    /** The job's id is 0 for an event of the cluster. The rank orders the events of one instant. */
    record Line(long time, boolean timeIsKnown, long job, int rank, String subject, String text) {}

    private final TableRows<Line> rows;

    public EventsView(WorkspaceModel model) {
        super(model);
        TableView<Line> table = Controls.table("events", "Nothing has happened yet.");
        Controls.times(
                        table,
                        "When",
                        model::timeBase,
                        (Line line) -> line.timeIsKnown() ? line.time() : Controls.UNKNOWN_TIME,
                        line -> false)
                .setPrefWidth(160);
        Controls.column(table, "To", 200, Line::subject);
        Controls.column(table, "What", 900, Line::text);
        rows = new TableRows<>(
                model,
                table,
                line -> List.of(line.time(), line.subject(), line.text()),
                line -> model.select(new Focus.OfJob(line.job())));
        getChildren().add(table);
    }

    @Override
    Supplier<List<Line>> work(Snapshot snapshot) {
        List<ClusterEvent> notices = snapshot.timeline().notices();
        return () -> Stream.concat(
                        IntStream.range(0, notices.size())
                                .mapToObj(at -> new Line(
                                        notices.get(at).time(),
                                        true,
                                        0,
                                        at,
                                        "cluster",
                                        notices.get(at).text())),
                        snapshot.jobs().stream()
                                .flatMap(job ->
                                        IntStream.range(0, job.events().size()).mapToObj(at -> lineOf(job, at))))
                .sorted(Comparator.comparingLong(Line::time)
                        .thenComparingLong(Line::job)
                        .thenComparingInt(Line::rank)
                        .reversed())
                .limit(MAX_EVENTS)
                .toList();
    }

    private static Line lineOf(Job job, int at) {
        JobEvent event = job.events().get(at);
        String nodes = job.run()
                .filter(run -> event.kind() == JobEvent.Kind.STARTED && run.started() == event.time())
                .map(run -> " on " + Words.count(run.shares().size(), "node"))
                .orElse("");
        return new Line(
                event.time(),
                job.knownTime(event).isPresent(),
                job.id(),
                at,
                ("job " + job.label() + " " + JobFacts.name(job)).strip(),
                Words.of(event.kind()) + nodes + (event.detail().isEmpty() ? "" : ": " + event.detail()));
    }

    @Override
    void show(List<Line> lines) {
        rows.show(() -> lines);
    }
}
