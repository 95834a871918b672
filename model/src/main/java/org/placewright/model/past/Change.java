package org.placewright.model.past;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;

/**
 * Something that happened to the real cluster.
 *
 * @param isExact false if the time is only that of the reading which showed it
 * @param job the scheduler's id, for a change of a job
 */
public record Change(
        long time,
        boolean isExact,
        Change.Kind kind,
        List<String> nodes,
        String message,
        Optional<String> job,
        Optional<String> user) {

    public enum Kind {
        NODE_DRAINED,
        NODE_DOWN,
        NODE_NOT_RESPONDING,
        NODE_RESUMED,
        NODE_REASON_CHANGED,
        NODE_ADDED,
        NODE_REMOVED,
        NODE_CHANGED,
        QUEUE_ADDED,
        QUEUE_REMOVED,
        QUEUE_CHANGED,
        TAG_CHANGED,
        SET_CHANGED,
        FABRIC_CHANGED,
        SETTINGS_CHANGED,
        JOB_SUBMITTED,
        JOB_HELD,
        JOB_RELEASED,
        JOB_STARTED,
        JOB_SUSPENDED,
        JOB_RESUMED,
        JOB_REQUEUED,
        JOB_PREEMPTED,
        JOB_COMPLETED,
        JOB_FAILED,
        JOB_TIMEOUT,
        JOB_CANCELLED,
        /** It is not known how. */
        JOB_ENDED,
        RECORDING_STARTED,
        READING_FAILED,
        READING_RESUMED;

        public boolean isOfJobs() {
            return name().startsWith("JOB_");
        }

        /** The kind of this name, or all that begin with this word, as {@code node}. */
        public static Set<Kind> named(String word) {
            Set<Kind> kinds = Stream.of(values())
                    .filter(kind -> Words.of(kind).startsWith(word + "-"))
                    .collect(Collectors.toSet());
            return kinds.isEmpty() ? Set.of(Words.constant(Kind.class, word)) : kinds;
        }
    }

    /** One that concerns no job. */
    public static Change of(long time, boolean isExact, Kind kind, List<String> nodes, String message) {
        return new Change(time, isExact, kind, nodes, message, Optional.empty(), Optional.empty());
    }

    /** Reasons and names are other people's text, which must not steer a terminal. */
    public Change {
        message = Words.printable(message);
    }

    public String timeText() {
        return (isExact ? "" : "by ") + TimeBase.REAL.format(time);
    }
}
