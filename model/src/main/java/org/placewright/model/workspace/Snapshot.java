package org.placewright.model.workspace;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Submission;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.PastUsage;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.status.NodeUsage;

/**
 * An immutable picture of a workspace, safe to read on any thread.
 *
 * @param jobs those in view, by id
 * @param trouble why the workspace could not be brought up to date, if it could not
 */
public record Snapshot(
        Design design,
        long revision,
        long clock,
        List<Job> jobs,
        NodeUsage usage,
        Map<Long, Run> forecast,
        List<Reservation> reservations,
        Snapshot.Course course,
        Optional<String> undoStep,
        Optional<String> redoStep,
        Optional<String> trouble) {
    private static final Request ANY_REQUEST = Request.of(Chunk.cores(1));

    /** What has happened to the cluster, when its first job came, and how many of a workload's are still to come. */
    public record Course(List<Notice> notices, long firstSubmission, long jobsToCome) {}

    /** Since when every job is in view. Of the finished ones only the latest are. */
    public long completeSince() {
        LongSummaryStatistics ends =
                jobs.stream().flatMapToLong(job -> job.ended().stream()).summaryStatistics();
        return ends.getCount() < Jobs.FINISHED_IN_THE_PAST ? course.firstSubmission() : ends.getMin();
    }

    public Optional<Job> job(long id) {
        int at = Collections.binarySearch(jobs, Job.queued(id, ANY_REQUEST, 0), Comparator.comparingLong(Job::id));
        return at < 0 ? Optional.empty() : Optional.of(jobs.get(at));
    }

    /** Of a cluster with no jobs. */
    public static Snapshot idle(Cluster cluster) {
        return readOnly(new Design(cluster, Fabric.of(cluster)), 0, 0, List.of(), new Course(List.of(), 0, 0));
    }

    /** Of the past or of the real cluster, which have no estimates and nothing to undo. */
    static Snapshot readOnly(Design design, long revision, long clock, List<Job> jobs, Course course) {
        return new Snapshot(
                design,
                revision,
                clock,
                jobs,
                new NodeUsage(design.cluster().nodes(), jobs),
                Map.of(),
                List.of(),
                course,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    Snapshot withTrouble(String cause) {
        return new Snapshot(
                design,
                revision,
                clock,
                jobs,
                usage,
                forecast,
                reservations,
                course,
                undoStep,
                redoStep,
                Optional.of(cause));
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

    /** What our engine would make of a job that waits on the real cluster, behind those that came before it. */
    public Explanation explain(Job waiting) {
        EngineState state = engineState();
        return new Explainer(
                        new SchedulingContext(cluster(), design.fabric()),
                        state.withJobs(state.jobs().stream()
                                .filter(job -> job.state() == JobState.RUNNING || job.id() < waiting.id())
                                .toList()))
                .explain(Submission.of(waiting.request()));
    }

    /** The engine's state as far as it is in view, for working out what an edit would do. */
    public EngineState engineState() {
        return new EngineState(
                clock,
                jobs.stream().filter(job -> !job.state().isFinished()).toList(),
                reservations,
                PastUsage.EMPTY,
                id -> jobs.stream()
                        .filter(job -> job.state().isFinished() && job.belongsTo(id))
                        .toList());
    }

    public Cluster cluster() {
        return design.cluster();
    }
}
