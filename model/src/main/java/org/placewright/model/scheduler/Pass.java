package org.placewright.model.scheduler;

import org.placewright.model.job.Run;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.state.ClusterState;

/** How the engine looks at its waiting jobs. One instance serves one engine until the cluster is edited. */
interface Pass {
    interface Factory {
        Pass of(WaitingJobs waiting, ClusterState state, Starter starter);
    }

    interface Starter {
        /** Returns false if the job must go on waiting, because those that it preempts have a time of grace. */
        boolean start(Backfill.Start start, long id);
    }

    enum Occasion {
        /** Someone waits for the answer, so whatever a scheduler would do within its next intervals is done at once. */
        COMMAND,
        /** The clock has come to an instant at which something happens. */
        EVENT
    }

    /** The flag says whether anything has come free before its time since the last pass. */
    void run(Occasion occasion, boolean freedEarly);

    /** When it next wants to run though nothing happens. */
    default long nextRun() {
        return Run.FOREVER;
    }

    /** A measure of the work of all its runs, by which a forecast is bounded. One unit is about one look at a waiting job. */
    long effort();
}
