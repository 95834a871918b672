package org.placewright.model.scheduler.state;

import java.util.List;
import java.util.Locale;
import org.placewright.model.job.WaitCause;

/** Why a job does not start, and the nodes that this concerns. */
public record Reason(Reason.Kind code, String message, List<String> nodes) {
    /** What scripts know a reason by. A stage that has reasons of its own declares an enum of them. */
    public interface Kind {
        String name();

        default WaitCause cause() {
            return WaitCause.LIMIT;
        }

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
        HELD;

        @Override
        public WaitCause cause() {
            return switch (this) {
                case BUSY, SWITCHES -> WaitCause.RESOURCES;
                case RESERVED, BEHIND -> WaitCause.PRIORITY;
                case RUNNING_LIMIT, QUEUE_LIMIT -> WaitCause.LIMIT;
                case WINDOW -> WaitCause.RESERVATION;
                case UNAVAILABLE, QUEUE_CLOSED -> WaitCause.UNAVAILABLE;
                case HELD -> WaitCause.HELD;
                default -> WaitCause.IMPOSSIBLE;
            };
        }
    }

    public static Reason of(Kind code, String message) {
        return new Reason(code, message, List.of());
    }
}
