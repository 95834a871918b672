package org.placewright.model.workspace;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.Explainer;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.UnlistedUse;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.PastUsage;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.TimeBase;

/**
 * An immutable picture of a cluster and its jobs, safe to read on any thread. It says what the user may do with what it shows.
 *
 * @param engineState all that an engine needs to go on from here
 * @param jobs those in view, finished ones too, by id
 * @param forecast the estimated runs of waiting jobs, by id
 */
public record Snapshot(
        Snapshot.Source source,
        Design design,
        long revision,
        EngineState engineState,
        List<Job> jobs,
        NodeUsage usage,
        Map<Long, Run> forecast,
        Snapshot.Timeline timeline,
        Snapshot.Editing editing) {

    private static final Request ANY_REQUEST = Request.of(Chunk.cores(1));

    public enum Source {
        /** The workspace as it is now. */
        WORKSPACE,
        /** The workspace at an earlier time on its clock. */
        PAST,
        /** A reading of the real cluster, or saved output. */
        REAL_CLUSTER,
        /** The real cluster at an earlier time, from what was recorded. */
        REAL_PAST
    }

    /** What has happened to the cluster, since when its jobs are known, and how many of a workload's are still to come. */
    public record Timeline(List<ClusterEvent> notices, long since, long jobsToCome) {}

    /** What Undo and Redo would do, and why the workspace could not be brought up to date, if it could not. */
    public record Editing(Optional<String> undoStep, Optional<String> redoStep, Optional<String> trouble) {
        static final Editing NONE = new Editing(Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** Of the past or of the real cluster, for which we have no estimates or past usage, and nothing to undo. */
    static Snapshot readOnly(
            Source source,
            Design design,
            long revision,
            TimeBase timeBase,
            long clock,
            List<Job> jobs,
            List<Reservation> reservations,
            List<UnlistedUse> unlisted,
            Timeline timeline) {
        return new Snapshot(
                source,
                design,
                revision,
                new EngineState(
                        timeBase,
                        clock,
                        jobs.stream().filter(job -> !job.state().isFinished()).toList(),
                        reservations,
                        unlisted,
                        PastUsage.EMPTY.afterReading(clock),
                        EngineState.finishedAmong(jobs)),
                jobs,
                new NodeUsage(design.cluster().nodes(), jobs, unlisted),
                Map.of(),
                timeline,
                Editing.NONE);
    }

    public boolean isReal() {
        return source == Source.REAL_CLUSTER || source == Source.REAL_PAST;
    }

    public boolean isPast() {
        return source == Source.PAST || source == Source.REAL_PAST;
    }

    /** Whether the design and the simulation can be changed from here. */
    public boolean allowsEdits() {
        return source == Source.WORKSPACE;
    }

    public boolean allows(JobAction action, Job job) {
        return action.appliesTo(job) && (allowsEdits() || source == Source.REAL_CLUSTER);
    }

    /** Why no edit can be made from here, if none can. */
    public Optional<Refusal> editRefusal() {
        return switch (source) {
            case WORKSPACE -> Optional.empty();
            case PAST, REAL_PAST -> Optional.of(new Refusal("this is the past; press Now to change anything"));
            case REAL_CLUSTER -> Optional.of(new Refusal("this is the real cluster; switch to Design to edit"));
        };
    }

    public Cluster cluster() {
        return design.cluster();
    }

    public TimeBase timeBase() {
        return engineState.timeBase();
    }

    public long clock() {
        return engineState.now();
    }

    public String clockText() {
        return timeBase().format(clock());
    }

    /** Those that are not over. */
    public List<Reservation> reservations() {
        return engineState.reservations().stream()
                .filter(reservation -> reservation.end() > clock())
                .toList();
    }

    public Optional<String> undoStep() {
        return editing.undoStep();
    }

    public Optional<String> redoStep() {
        return editing.redoStep();
    }

    public Optional<String> trouble() {
        return editing.trouble();
    }

    /** Since when every job is in view. Of the finished ones only the latest are. */
    public long completeSince() {
        LongSummaryStatistics ends =
                jobs.stream().flatMapToLong(job -> job.ended().stream()).summaryStatistics();
        return ends.getCount() < Jobs.FINISHED_IN_THE_PAST
                ? timeline.since()
                : Math.max(ends.getMin(), timeline.since());
    }

    public Optional<Job> job(long id) {
        int at = Collections.binarySearch(jobs, Job.queued(id, ANY_REQUEST, 0), Comparator.comparingLong(Job::id));
        return at < 0 ? Optional.empty() : Optional.of(jobs.get(at));
    }

    /** The settings of the processors that running jobs hold on some nodes. */
    public List<String> cpuSettingsOn(NodeSet nodes) {
        return usage.running().stream()
                .flatMap(job -> job
                        .request()
                        .option(JobOption.Cpu.class)
                        .filter(cpu -> cluster().nodes().named(job.nodes()).intersects(nodes))
                        .map(cpu -> cpu + ", for job " + job.id())
                        .stream())
                .toList();
    }

    /** A new one each time, since one may be used by one thread only. */
    public Explainer explainer() {
        return explainer(engineState);
    }

    Explainer explainer(EngineState state) {
        return new Explainer(new SchedulingContext(cluster(), design.fabric()), state);
    }

    Snapshot withTrouble(Optional<String> cause) {
        return new Snapshot(
                source,
                design,
                revision,
                engineState,
                jobs,
                usage,
                forecast,
                timeline,
                new Editing(undoStep(), redoStep(), cause));
    }

    /** The estimates may be those of an earlier snapshot, so only those of jobs that are still queued are kept. */
    Snapshot withForecast(Map<Long, Run> runs) {
        Map<Long, Run> ofQueued = runs.entrySet().stream()
                .filter(run -> job(run.getKey())
                        .filter(job -> job.state() == JobState.QUEUED)
                        .isPresent())
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
        return new Snapshot(source, design, revision, engineState, jobs, usage, ofQueued, timeline, editing);
    }
}
