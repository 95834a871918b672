package org.placewright.model.replay;

import java.util.List;
import java.util.Set;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;

/** Runs a trace through the engine, with one pass after all the events of each instant. */
public final class Replay {
    private static final int JOBS_BETWEEN_REPORTS = 64;

    public record Result(JobStatistics all, SkippedLines skips, double capacityCoreSeconds) {
        public double utilisation(JobStatistics part) {
            return capacityCoreSeconds == 0 ? 0 : part.coreSeconds() / capacityCoreSeconds;
        }
    }

    /** Is told of each job's start and end in the replay. */
    public interface Observer {
        default void started(Job job) {}

        /** The logged job is the same one as the trace has it. */
        void ended(Job logged, Job job);
    }

    private final Trace trace;
    private final Observer observer;
    private final Progress progress;
    private final JobStatistics statistics = new JobStatistics();
    private long firstSubmit = Long.MAX_VALUE;
    private long lastEnd;

    private Replay(Trace trace, Observer observer, Progress progress) {
        this.trace = trace;
        this.observer = observer;
        this.progress = progress;
    }

    /**
     * The cluster on which a trace is replayed. A trace that names none of its queues gets all the nodes, shared, under the default
     * queue's other settings. What is chosen here holds for every queue.
     */
    public static Cluster prepared(Cluster cluster, Trace trace, SettingValues chosen) {
        return trace.namesAQueueOf(cluster)
                ? cluster.withQueues(cluster.queues().stream()
                        .map(queue -> queue.withSettings(chosen.orElse(queue.settings())))
                        .toList())
                : cluster.withQueues(List.of())
                        .withSettings(cluster.settings()
                                .withValues(
                                        chosen.orElse(usualScheduling(cluster)).without(Settings.WHOLE_NODES)));
    }

    /** The context must be that of a {@link #prepared} cluster. */
    public static Result run(SchedulingContext context, Trace trace, Observer observer, Progress progress) {
        return new Replay(trace, observer, progress).play(context);
    }

    static SettingValues usualScheduling(Cluster cluster) {
        return cluster.defaultQueue()
                .map(queue -> queue.settings().only(Setting.Section.SCHEDULING))
                .orElse(SettingValues.DEFAULTS)
                .orElse(cluster.settings().values());
    }

    private Result play(SchedulingContext context) {
        Cluster cluster = context.cluster();
        List<Job> jobs = trace.jobs();
        SkippedLines skips = trace.skips().copy();
        Engine engine = new Engine(context, EngineState.IDLE, this::record);
        long instant = Long.MIN_VALUE;
        for (int at = 0; at < jobs.size(); at++) {
            Job logged = jobs.get(at);
            if (logged.submitted() != instant) {
                if (at > 0) {
                    engine.schedule();
                }
                instant = logged.submitted();
                engine.advanceWithoutLastPass(instant);
            }
            engine.submitIfEligible(Job.queued(at, LoggedJobs.requestOn(cluster, logged), instant))
                    .ifPresent(why -> skips.job((int) logged.id(), skipCause(why)));
        }
        engine.schedule();
        engine.advanceTo(Run.FOREVER - 1);
        engine.jobs().forEach(job -> skips.job((int) jobs.get((int) job.id()).id(), "it never started"));
        progress.at(1);
        return new Result(
                statistics,
                skips,
                statistics.jobs() == 0
                        ? 0
                        : (double) cluster.nodes().cores(cluster.nodes().all()) * (double) (lastEnd - firstSubmit));
    }

    /** Without the job's own figures, so that like jobs share one reason. */
    private static String skipCause(Reason why) {
        if (Set.<Reason.Kind>of(Reason.Code.TOO_FEW_NODES, Reason.Code.NOT_CONNECTED, Reason.Code.UNAVAILABLE)
                .contains(why.code())) {
            return "wider than the usable cluster or its queue";
        }
        return why.code().equals(Reason.Code.TOO_SMALL)
                ? "more cores on a node than any has"
                : why.message().replaceFirst(", not \\S+$", "");
    }

    private void record(Job job) {
        if (job.state() == JobState.RUNNING) {
            observer.started(job);
        } else if (job.state().isFinished()) {
            Job logged = trace.jobs().get((int) job.id());
            statistics.add(job, LoggedJobs.cores(logged));
            firstSubmit = Math.min(firstSubmit, job.submitted());
            lastEnd = job.ended().orElseThrow();
            observer.ended(logged, job);
            if (statistics.jobs() % JOBS_BETWEEN_REPORTS == 0) {
                progress.at((double) statistics.jobs() / trace.jobs().size());
            }
        }
    }
}
