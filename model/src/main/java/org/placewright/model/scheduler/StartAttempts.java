package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.placewright.model.rules.Limits;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.backfill.Victims;
import org.placewright.model.scheduler.slurm.Payer;
import org.placewright.model.scheduler.slurm.SchedulerParameters;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.text.Words;

/** What Slurm's main loop and its backfill scheduler share: asking the limits, finding room, and starting a job. */
final class StartAttempts {
    /** What a choice of nodes costs, beside a look at a waiting job. */
    private static final int EFFORT_OF_A_PLACEMENT = 20;

    private final WaitingJobs waiting;
    private final ClusterState state;
    private final Pass.Starter starter;
    private final Optional<Victims> victims;
    private long number;
    private long stamp;
    private int started;
    private long effort;

    StartAttempts(WaitingJobs waiting, ClusterState state, Pass.Starter starter, Optional<Victims> victims) {
        this.waiting = waiting;
        this.state = state;
        this.starter = starter;
        this.victims = victims;
    }

    void beginPass() {
        number = waiting.beginPass();
        stamp = waiting.newStamp();
    }

    /** The jobs that started stay in the line until now, so that it can be walked meanwhile. */
    void endPass() {
        waiting.pending().removeStarted(started);
        started = 0;
    }

    Optional<Victims> victims() {
        return victims;
    }

    long effort() {
        return effort;
    }

    void addEffort(long more) {
        effort += more;
    }

    /** Whether any job could start at all. */
    boolean hasRoom() {
        return state.free().freeCores() > 0 || hasVictims();
    }

    /** Whether a job runs that another could preempt. */
    boolean hasVictims() {
        return victims.isPresent()
                && state.accounts().orElseThrow().preemptable().values().stream()
                        .anyMatch(jobs -> !jobs.isEmpty());
    }

    /** The options of a class that no limit closes now. */
    List<ResolvedRequest> allowed(JobClass like) {
        if (like.allowedAt != stamp) {
            like.allowed = like.allowedNow(state);
            like.allowedAt = stamp;
            effort++;
        }
        return like.allowed;
    }

    /** Whether nodes are kept for a job that lacks room, which a site may allow only to old or urgent ones. */
    boolean mayKeepNodes(WaitingJob job, ResolvedRequest option, SchedulerParameters parameters) {
        Payer payer = option.charge().orElseThrow().payer();
        long leastPriority = payer.qos()
                .flatMap(qos -> qos.values().get(Limits.MIN_PRIO_THRESHOLD))
                .or(() -> payer.association().flatMap(own -> own.values().get(Limits.MIN_PRIO_THRESHOLD)))
                .orElse(parameters.leastPriorityToBook());
        return (job.rank >= 0 || -job.rank >= (double) leastPriority)
                && state.now() - job.since >= parameters.leastAgeToBook();
    }

    boolean mayFit(ResolvedRequest option) {
        return option.requirements().cores() <= state.free().freeCores()
                || (victims.isPresent() && victims.get().mayPreempt(option));
    }

    Optional<Backfill.Start> find(ResolvedRequest option, BitSet avoided) {
        effort += EFFORT_OF_A_PLACEMENT;
        return (avoided.isEmpty()
                        ? state.allocateNow(option)
                        : state.allocate(option, state.free(), state.now(), avoided))
                .map(allocation -> new Backfill.Start(option, allocation))
                .or(() -> victims.flatMap(rules -> rules.makeRoom(option, avoided)));
    }

    enum Result {
        STARTED,
        AT_A_LIMIT,
        WAITS_FOR_VICTIMS
    }

    Result start(WaitingJob job, Backfill.Start start) {
        Optional<Reason> limit = job.jobClass.delayOn(start.allocation(), start.request(), state);
        if (limit.isPresent()) {
            explain(job, () -> limit);
            return Result.AT_A_LIMIT;
        }
        job.hasStarted = starter.start(start, job.id);
        stamp = waiting.newStamp();
        if (!job.hasStarted) {
            explain(
                    job,
                    () -> Optional.of(Reason.of(
                            Reason.Code.BUSY,
                            "it preempts " + Words.count(start.victims().size(), "job")
                                    + ", whose time of grace is not over")));
            return Result.WAITS_FOR_VICTIMS;
        }
        started++;
        return Result.STARTED;
    }

    /** The reason is put in words only if someone asks before the next pass. */
    void explain(WaitingJob job, Supplier<Optional<Reason>> reason) {
        job.reason = reason;
        job.pass = number;
    }
}
