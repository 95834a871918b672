package org.placewright.model.scheduler.state;

import java.util.List;
import java.util.Locale;

/** Why a job does not start, and the nodes that this concerns. */
public record Reason(Reason.Kind code, String message, List<String> nodes) {
    /** What scripts know a reason by. A stage that has reasons of its own declares an enum of them. */
    public interface Kind {
        String name();

        default String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The kinds that the engine itself gives, or that several stages share. */
    public enum Code implements Kind {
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
        /** A reservation or a maintenance window. */
        WINDOW,
        SWITCHES,
        RUNNING_LIMIT,
        HELD
    }

    public static Reason of(Kind code, String message) {
        return new Reason(code, message, List.of());
    }
}
