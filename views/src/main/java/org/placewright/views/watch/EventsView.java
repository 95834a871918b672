package org.placewright.views.watch;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.StackPane;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobFacts;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.ClusterEvent;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Focus;
import org.placewright.views.table.Column;
import org.placewright.views.table.DataTable;
import org.placewright.views.table.RowKind;
import org.placewright.views.table.TableData;

/** What has happened to the jobs and to the cluster, newest first. */
public final class EventsView extends StackPane {
    private static final int MAX_EVENTS = 5_000;

    /** The job's id is 0 for an event of the cluster. The rank orders the events of one instant. */
    record Line(long time, boolean timeIsKnown, long job, int rank, String subject, String text) {}

    public EventsView(Context context, ObservableValue<Boolean> showing) {
        DataTable<Line> table = new DataTable<>(
                context,
                "events",
                RowKind.of("event", line -> List.of(line.time(), line.subject(), line.text())),
                showing,
                snapshot -> () -> new TableData<>(
                        linesOf(snapshot),
                        List.of(
                                Column.<Line>of(
                                                "When",
                                                line -> line.timeIsKnown()
                                                        ? snapshot.timeBase().format(line.time())
                                                        : Words.UNKNOWN)
                                        .sortedBy(line -> (double) line.time()),
                                Column.of("To", Line::subject),
                                Column.of("What", Line::text))));
        table.whenEmpty(() -> "Nothing has happened yet.");
        table.onPick(lines -> context.model()
                .select(Focus.ofJobs(lines.stream()
                        .map(Line::job)
                        .distinct()
                        .flatMap(id -> context.model().snapshot().job(id).stream())
                        .toList())));
        table.reload();
        getChildren().add(table);
    }

    private static List<Line> linesOf(Snapshot snapshot) {
        List<ClusterEvent> notices = snapshot.timeline().notices();
        long[] times = snapshot.jobs().stream()
                .flatMap(job -> job.events().stream())
                .mapToLong(JobEvent::time)
                .sorted()
                .toArray();
        long since = times.length > MAX_EVENTS ? times[times.length - MAX_EVENTS] : Long.MIN_VALUE;
        return Stream.concat(
                        IntStream.range(0, notices.size())
                                .mapToObj(at -> new Line(
                                        notices.get(at).time(),
                                        true,
                                        0,
                                        at,
                                        "cluster",
                                        notices.get(at).text())),
                        snapshot.jobs().stream()
                                .flatMap(job -> IntStream.range(0, job.events().size())
                                        .filter(at -> job.events().get(at).time() >= since)
                                        .mapToObj(at -> lineOf(job, at))))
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
}
