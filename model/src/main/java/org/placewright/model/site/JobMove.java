package org.placewright.model.site;

import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;

/** What can be done to a real job short of cancelling it. */
public enum JobMove {
    HOLD(JobState.QUEUED, "waits without a hold"),
    RELEASE(JobState.HELD, "is held"),
    REQUEUE(JobState.RUNNING, "runs");

    private final JobState from;
    private final String state;

    JobMove(JobState from, String state) {
        this.from = from;
        this.state = state;
    }

    boolean appliesTo(Job job) {
        return job.state() == from;
    }

    /** What a job does that this applies to. */
    String state() {
        return state;
    }

    /** A job that was requeued may have started again already. */
    boolean isMade(Job before, Job now) {
        return switch (this) {
            case HOLD -> now.state() == JobState.HELD;
            case RELEASE -> now.state() != JobState.HELD;
            case REQUEUE ->
                now.state().isWaiting()
                        || (now.state() == JobState.RUNNING && !now.started().equals(before.started()));
        };
    }
}
