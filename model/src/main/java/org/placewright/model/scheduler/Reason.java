package org.placewright.model.scheduler;

import java.util.List;

/** Why a job does not start, and the nodes that this concerns. */
public record Reason(Reason.Code code, String message, List<String> nodes) {
    public enum Code {
        UNKNOWN_NAME,
        QUEUE_LIMIT,
        QUEUE_CLOSED,
        NOT_IN_QUEUE,
        CONSTRAINT,
        TOO_SMALL,
        TOO_FEW_NODES,
        NOT_CONNECTED,
        NO_GROUP_FITS,
        UNAVAILABLE,
        BUSY,
        RESERVED,
        BEHIND,
        WINDOW,
        SWITCHES,
        DEPENDENCY,
        BEGIN_TIME,
        RUNNING_LIMIT,
        HELD
    }

    static Reason of(Code code, String message) {
        return new Reason(code, message, List.of());
    }
}
