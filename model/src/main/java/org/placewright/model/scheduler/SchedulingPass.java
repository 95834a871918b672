package org.placewright.model.scheduler;

import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.state.ClusterState;

/**
 * One look at the waiting jobs through the stages of a {@link SchedulerConfig}. A stage's answer for one job stands for the next
 * of its class until something changes, so a long queue of like jobs costs little more than one of them.
 */
final class SchedulingPass {
    private final WaitingJobs waiting;
    private long number;

    /** Grows with each pass and each start, after which the limits may answer otherwise. */
    private long starts;

    /** Grows with those, and with each decision that changes what the jobs behind it may do. */
    private long changes;

    SchedulingPass(WaitingJobs waiting) {
        this.waiting = waiting;
    }

    /** Of the latest pass; 0 before the first. */
    long number() {
        return number;
    }

    void run(SchedulerConfig config, ClusterState state, boolean freedEarly, ObjLongConsumer<Backfill.Start> starter) {
        number++;
        starts++;
        changes++;
        waiting.sort(config.order().ranks(state));
        Backfill backfill = config.backfill().forPass(state, waiting.promises(), freedEarly);
        Predicate<WaitingJob> tryToStart = job -> {
            Backfill.Decision decision = decide(job, state, backfill);
            if (decision instanceof Backfill.Start start) {
                starter.accept(start, job.id);
                return true;
            }
            job.decision = (Backfill.Wait) decision;
            job.pass = number;
            return false;
        };
        waiting.pending().startWhere(tryToStart, backfill, number);
    }

    private Backfill.Decision decide(WaitingJob job, ClusterState state, Backfill backfill) {
        JobClass like = job.jobClass;
        if (like.decidedAt == changes) {
            return like.decision;
        }
        if (like.allowedAt != starts) {
            like.allowed = like.allowedNow(state);
            like.allowedAt = starts;
        }
        Backfill.Decision decision = backfill.decide(job.id, like.allowed);
        if (decision instanceof Backfill.Wait wait && wait.holdsForLikeJobs()) {
            like.decision = wait;
            like.decidedAt = changes;
        } else {
            changes++;
            starts += decision instanceof Backfill.Start ? 1 : 0;
        }
        return decision;
    }
}
