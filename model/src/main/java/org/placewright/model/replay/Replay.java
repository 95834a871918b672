package org.placewright.model.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.Caveats;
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
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;

/** Runs a trace through the engine, with one pass after all the events of each instant. */
public final class Replay {
    private static final int JOBS_BETWEEN_REPORTS = 64;

    /** Reservations that repeat never let the clock rest, so a replay ends when no job has run for this long. */
    private static final long LONGEST_STANDSTILL = 60 * 86_400;

    /** The notes say what the log and the cluster lacked, and what is not modelled. */
    public record Result(
            JobStatistics all, RealWaits waits, SkippedLines skips, double capacityCoreSeconds, List<String> notes) {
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
    private final RealWaits waits = new RealWaits();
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

    /** What {@link #prepared} leaves out of a cluster, as a sentence. */
    public static Optional<String> remarkOnQueues(Cluster cluster, Trace trace) {
        return Optional.of(
                        "The log names none of the cluster's queues, so its jobs shared all the nodes, without any queue's limits.")
                .filter(any -> !cluster.queues().isEmpty() && !trace.namesAQueueOf(cluster));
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
        LoggedRequests requests = new LoggedRequests(context);
        EngineState start = WarmStart.of(context, trace, requests);
        Set<Long> running = start.jobs().stream().map(Job::id).collect(Collectors.toSet());
        start.jobs().forEach(observer::started);
        Engine engine = new Engine(context, start, this::record);
        for (int at = 0; at < jobs.size(); at++) {
            Job logged = jobs.get(at);
            if (logged.submitted() > engine.now()) {
                engine.scheduleAtEvent();
                engine.advanceWithoutLastPass(logged.submitted());
            }
            if (running.isEmpty() || !running.contains((long) at)) {
                engine.submitIfEligible(Job.queued(at, requests.of(logged), logged.submitted()))
                        .ifPresent(why -> skips.job((int) logged.id(), skipCause(why)));
            }
        }
        engine.scheduleAtEvent();
        for (long lastRun = engine.now();
                engine.nextEvent() < Run.FOREVER
                        && (engine.hasRunningJobs() || engine.nextEvent() < lastRun + LONGEST_STANDSTILL); ) {
            lastRun = engine.hasRunningJobs() ? engine.nextEvent() : lastRun;
            engine.advanceTo(engine.nextEvent());
        }
        engine.jobs().forEach(job -> skips.job((int) jobs.get((int) job.id()).id(), "it never started"));
        progress.at(1);
        return new Result(
                statistics,
                waits,
                skips,
                statistics.jobs() == 0
                        ? 0
                        : (double) cluster.nodes().cores(cluster.nodes().all()) * (double) (lastEnd - firstSubmit),
                notes(context, start, requests));
    }

    private List<String> notes(SchedulingContext context, EngineState start, LoggedRequests requests) {
        List<String> notes = new ArrayList<>();
        if (!trace.lacking().isEmpty()) {
            notes.add("The log does not give each job's " + String.join(", ", trace.lacking()) + ".");
        }
        if (!requests.leftOut().isEmpty()) {
            notes.add("The cluster does not describe " + Words.some(requests.leftOut(), 8)
                    + ", so the jobs ran without.");
        }
        notes.add(
                start.jobs().isEmpty()
                        ? "The replay begins on an idle cluster."
                        : "The replay begins at " + TimeBase.REAL.format(start.now()) + ", with the "
                                + Words.count(start.jobs().size(), "job") + " that ran then.");
        Caveats.onEveryJob(context).forEach(caveat -> notes.add(caveat + "."));
        return notes;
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
            waits.add(logged, job);
            firstSubmit = Math.min(firstSubmit, job.submitted());
            lastEnd = job.ended().orElseThrow();
            observer.ended(logged, job);
            if (statistics.jobs() % JOBS_BETWEEN_REPORTS == 0) {
                progress.at((double) statistics.jobs() / trace.jobs().size());
            }
        }
    }
}
