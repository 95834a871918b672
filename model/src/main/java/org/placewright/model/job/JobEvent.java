package org.placewright.model.job;

import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.Words;

/** Something that happened to a job, on the engine's clock. */
public record JobEvent(long time, JobEvent.Kind kind, String detail) {
    public enum Kind {
        SUBMITTED,
        HELD,
        RELEASED,
        BLOCKED,
        UNBLOCKED,
        STARTED,
        REQUEUED,
        COMPLETED,
        FAILED,
        TIMEOUT,
        CANCELLED
    }

    @Override
    public String toString() {
        return Durations.clock(time) + " " + Words.of(kind) + (detail.isEmpty() ? "" : ": " + detail);
    }
}
