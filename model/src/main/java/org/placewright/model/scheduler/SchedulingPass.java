package org.placewright.model.scheduler;

import java.util.function.Predicate;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.state.ClusterState;

/**
 * One look at the waiting jobs through the stages of a {@link SchedulerConfig}. A stage's answer for one job stands for the next
 * of its class until something changes, so a long queue of like jobs costs little more than one of them.
 */
final class SchedulingPass implements Pass {
    /** What a pass costs beside its waiting jobs. */
    private static final int EFFORT_OF_A_PASS = 100;

    private final WaitingJobs waiting;
    private final ClusterState state;
    private final Starter starter;
    private final Backfill.Factory backfills;
    private long effort;

    /** It is new with each pass and each start, after which the limits may answer otherwise. */
    private long starts;

    /** It is new with those, and with each decision that changes what the jobs behind it may do. */
    private long changes;

    SchedulingPass(WaitingJobs waiting, ClusterState state, Starter starter, Backfill.Factory backfills) {
        this.waiting = waiting;
        this.state = state;
        this.starter = starter;
        this.backfills = backfills;
    }

    @Override
    public void run(Occasion occasion, boolean freedEarly) {
        long number = waiting.beginPass();
        starts = waiting.newStamp();
        changes = starts;
        effort += EFFORT_OF_A_PASS + waiting.pending().size();
        waiting.sort();
        Backfill backfill = backfills.forPass(state, waiting.promises(), freedEarly);
        Predicate<WaitingJob> tryToStart = job -> {
            Backfill.Decision decision = decide(job, backfill);
            if (decision instanceof Backfill.Start start) {
                return starter.start(start, job.id);
            }
            job.decision = (Backfill.Wait) decision;
            job.pass = number;
            return false;
        };
        waiting.pending().startWhere(tryToStart, backfill, number);
    }

    @Override
    public long effort() {
        return effort;
    }

    private Backfill.Decision decide(WaitingJob job, Backfill backfill) {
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
            changes = waiting.newStamp();
            starts = decision instanceof Backfill.Start ? changes : starts;
        }
        return decision;
    }
}
