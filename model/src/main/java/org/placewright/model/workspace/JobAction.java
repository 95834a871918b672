package org.placewright.model.workspace;

import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;

/** What can be done to a job that has been submitted. */
public enum JobAction {
    CANCEL("cancelled"),
    HOLD("held"),
    RELEASE("released");

    private final String done;

    JobAction(String done) {
        this.done = done;
    }

    public String done() {
        return done;
    }

    public boolean appliesTo(Job job) {
        return switch (this) {
            case CANCEL -> !job.state().isFinished();
            case HOLD -> job.state() == JobState.QUEUED;
            case RELEASE -> job.state() == JobState.HELD;
        };
    }
}
