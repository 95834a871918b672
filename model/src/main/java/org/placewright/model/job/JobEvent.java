package org.placewright.model.job;

import java.util.Optional;

/**
 * Something that happened to a job, on the engine's clock.
 *
 * @param lost the run that it broke off, if the job then waited again
 */
public record JobEvent(long time, JobEvent.Kind kind, String detail, Optional<Run> lost) {
    public JobEvent(long time, Kind kind, String detail) {
        this(time, kind, detail, Optional.empty());
    }

    public enum Kind {
        SUBMITTED,
        HELD,
        RELEASED,
        BLOCKED,
        UNBLOCKED,
        STARTED,
        SUSPENDED,
        /** Another job is to have its nodes. It may still have a time of grace. */
        PREEMPTED,
        REQUEUED,
        COMPLETED,
        FAILED,
        TIMEOUT,
        CANCELLED
    }
}
