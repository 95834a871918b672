package org.placewright.model.scheduler;

import org.placewright.model.scheduler.backfill.Backfill;

/** A job that is neither running nor held, and what the last pass that looked at it decided. */
final class WaitingJob {
    final long id;
    final JobClass jobClass;
    Backfill.Wait decision = Backfill.Wait.BEHIND;
    long pass = -1;

    WaitingJob(long id, JobClass jobClass) {
        this.id = id;
        this.jobClass = jobClass;
    }

    boolean goesBefore(WaitingJob other) {
        return jobClass.priority != other.jobClass.priority
                ? jobClass.priority > other.jobClass.priority
                : id < other.id;
    }
}
