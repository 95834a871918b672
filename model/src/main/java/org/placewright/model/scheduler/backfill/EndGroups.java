package org.placewright.model.scheduler.backfill;

import java.util.function.IntPredicate;
import org.placewright.model.scheduler.state.Deadlines;

/**
 * To save work, Slurm does not try a waiting job after the limit of each running job, but after groups of them. Each group reaches
 * twice as far as the one before, or further by {@code bf_window_linear}. A booking therefore begins at the end of a group, often
 * well after the earliest start, and leaves room for more jobs before it. A question costs two searches among the running jobs.
 */
record EndGroups(Deadlines deadlines, long linearStep) {
    private static final long FIRST_REACH = 30;

    /**
     * The end of the group that a time falls into. Only jobs on usable nodes count.
     *
     * @param after where the search began, and with it the first group
     * @param last where the search is cut off to begin anew
     */
    long endOfGroup(long time, long after, long last, IntPredicate isUsable) {
        int first = deadlines.countUpTo(after);
        while (first < deadlines.size() && deadlines.time(first) <= time && !deadlines.isOnAny(first, isUsable)) {
            first++;
        }
        if (first == deadlines.size() || deadlines.time(first) > time) {
            return time;
        }
        long origin = (deadlines.time(first) / FIRST_REACH + 1) * FIRST_REACH;
        long reach = FIRST_REACH;
        if (linearStep > 0) {
            reach += (Math.max(0, time - origin - reach) + linearStep - 1) / linearStep * linearStep;
        }
        while (origin + reach < time) {
            reach *= 2;
        }
        int beyond = deadlines.countUpTo(Math.min(last, origin + reach));
        int end = beyond - 1;
        // Slurm ends a group only after a job that counts, so past one that does not it takes the next that does,
        // however late.
        while (end < deadlines.size() && deadlines.time(end) <= last && !deadlines.isOnAny(end, isUsable)) {
            end++;
        }
        if (end == deadlines.size() || deadlines.time(end) > last) {
            end = beyond - 1;
            while (!deadlines.isOnAny(end, isUsable)) {
                end--;
            }
        }
        return Math.max(time, deadlines.time(end));
    }
}
