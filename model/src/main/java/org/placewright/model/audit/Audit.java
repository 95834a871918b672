package org.placewright.model.audit;

import java.util.List;
import java.util.SortedMap;
import org.placewright.model.replay.SkippedLines;

/**
 * How the runs of a log were really placed.
 *
 * @param bySize by the least power of two that is not below their number of nodes
 * @param worst of the runs that were spread needlessly, those that it cost most
 */
public record Audit(
        Tally all,
        SortedMap<Integer, Tally> bySize,
        SortedMap<String, Tally> byQueue,
        SortedMap<String, Tally> byUser,
        List<Spread> worst,
        List<Audit.Finding> findings,
        List<String> notes,
        SkippedLines skips) {
    public enum Code {
        NEEDLESS_SPREAD,
        FRAGMENTATION,
        COMPACT_IS_CLOSER,
        LONG_TIME_LIMITS,
        QUEUE_TIME_AS_LIMIT,
        NODES_NOT_IN_FABRIC
    }

    /** Something that the log shows, how many runs it concerns, and what to do about it. */
    public record Finding(Code code, long runs, String message, String evidence, String advice) {}
}
