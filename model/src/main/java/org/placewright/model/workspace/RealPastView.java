package org.placewright.model.workspace;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.WaitCause;
import org.placewright.model.node.Condition;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.past.RecordedJob;
import org.placewright.model.past.UsePeriod;
import org.placewright.model.scheduler.state.SiteReservations;
import org.placewright.model.site.JobResolver;
import org.placewright.model.site.Reading;
import org.placewright.model.site.UseFitter;
import org.placewright.model.store.PastStore;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.TimeBase;

/** The real cluster as it was at an earlier time, on the design's fabric. One thread at a time uses an instance. */
public final class RealPastView {

    private static final int SLICE = 2_000;

    /** In a gap there was no reading at the wanted time, and the snapshot is of the last before it. */
    public record Moment(Snapshot snapshot, long wanted, boolean isInGap) {}

    private record Stored(
            long time,
            long since,
            boolean listsJobs,
            Cluster configuration,
            Map<String, Condition> conditions,
            List<Long> jobs) {}

    private final PastStore.Access past;
    private long configurationId;
    private Cluster configuration = Cluster.empty("unread");
    private @Nullable Design shown;

    public RealPastView(PastStore.Access past) {
        this.past = past;
    }

    public Moment at(long wanted, Design base, long revision) {
        Stored then = past.read(store -> read(store, wanted));
        Cluster recorded = then.configuration()
                .withNodes(then.configuration().nodes().changedBy(then.conditions(), NodeSpec::withTransient));
        Cluster cluster =
                LiveView.onTheDesign(new HostNames(base.cluster().nodes().names()).applyTo(recorded), base.cluster());
        Design design = (shown != null ? shown : base).updatedFor(cluster).completed();
        shown = design;
        Reading reading = new Reading(
                Import.of(cluster),
                List.of(),
                List.of(),
                Instant.ofEpochSecond(then.time()),
                new Reading.Output(List.of(), List.of(), then.listsJobs()));
        UseFitter.Fitted fitted = UseFitter.fit(cluster.nodes(), jobs(then, design), reading, name -> name);
        return new Moment(
                Snapshot.readOnly(
                        Snapshot.Source.REAL_PAST,
                        design,
                        revision,
                        TimeBase.REAL,
                        then.time(),
                        fitted.jobs(),
                        SiteReservations.beside(List.of(), cluster.rules(), TimeBase.REAL, then.time()),
                        fitted.unlisted(),
                        new Snapshot.Timeline(List.of(), then.since(), 0)),
                wanted,
                then.time() < wanted);
    }

    private Stored read(PastStore store, long wanted) {
        UsePeriod period =
                store.use().lastBy(wanted).orElseThrow(() -> new Refusal("nothing is recorded of that time"));
        long time = Math.min(wanted, period.ends());
        long id = store.configurations().idAt(time);
        if (id != configurationId) {
            configuration = store.configurations().get(id).orElseThrow().cluster();
            configurationId = id;
        }
        return new Stored(
                time,
                store.wholeSince(),
                period.figures().containsKey(UsePeriod.Measure.RUNNING),
                configuration,
                store.nodes().at(time),
                Stream.concat(
                                store.jobs().rowsUnfinishedAt(time).stream(),
                                store.jobs().rowsEndedBy(time, Jobs.FINISHED_IN_THE_PAST).stream())
                        .distinct()
                        .sorted()
                        .toList());
    }

    private List<Job> jobs(Stored then, Design design) {
        List<JobResolver.Listed> listed = new ArrayList<>();
        for (int from = 0; from < then.jobs().size(); from += SLICE) {
            List<Long> rows = then.jobs().subList(from, Math.min(then.jobs().size(), from + SLICE));
            for (RecordedJob job : past.read(store -> store.jobs().withRows(rows))) {
                job.listedAt(then.time())
                        .ifPresent(own -> listed.add(new JobResolver.Listed(job.row(), own, job.firstTime())));
            }
        }
        // What a job asked for is not recorded in full, so the engine must not guess why it waited.
        return new JobResolver(design.cluster(), design.fabric(), then.time())
                .resolve(listed).stream()
                        .map(job -> job.state() == JobState.QUEUED
                                ? job.waitingFor(job.reason(), Optional.of(WaitCause.UNKNOWN), Optional.empty())
                                : job)
                        .toList();
    }
}
