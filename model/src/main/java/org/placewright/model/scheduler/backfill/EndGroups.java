package org.placewright.model.scheduler.backfill;

import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.RunningJob;

/**
 * To save work, Slurm does not try a waiting job after the limit of each running job, but after groups of them. Each group reaches
 * twice as far as the one before, or further by {@code bf_window_linear}. A booking therefore begins at the end of a group, often
 * well after the earliest start, and leaves room for more jobs before it. A question costs two searches among the running jobs.
 */
final class EndGroups {
    private static final long FIRST_REACH = 30;

    private final RunningJob[] byDeadline;
    private final SortedTimes deadlines;
    private final long linearStep;

    EndGroups(ClusterState state, long linearStep) {
        byDeadline = state.running().byDeadline().toArray(RunningJob[]::new);
        deadlines = new SortedTimes(
                Stream.of(byDeadline).mapToLong(RunningJob::deadline).toArray(), byDeadline.length);
        this.linearStep = linearStep;
    }

    /**
     * The end of the group that a time falls into. Only jobs on usable nodes count.
     *
     * @param after where the search began, and with it the first group
     * @param last where the search is cut off to begin anew
     */
    long endOfGroup(long time, long after, long last, IntPredicate isUsable) {
        int first = deadlines.countUpTo(after);
        while (first < byDeadline.length && byDeadline[first].deadline() <= time && !isOn(first, isUsable)) {
            first++;
        }
        if (first == byDeadline.length || byDeadline[first].deadline() > time) {
            return time;
        }
        long origin = (byDeadline[first].deadline() / FIRST_REACH + 1) * FIRST_REACH;
        long reach = FIRST_REACH;
        if (linearStep > 0) {
            reach += (Math.max(0, time - origin - reach) + linearStep - 1) / linearStep * linearStep;
        }
        while (origin + reach < time) {
            reach *= 2;
        }
        for (int at = deadlines.countUpTo(Math.min(last, origin + reach)) - 1;
                at >= 0 && byDeadline[at].deadline() > time;
                at--) {
            if (isOn(at, isUsable)) {
                return byDeadline[at].deadline();
            }
        }
        return time;
    }

    private boolean isOn(int job, IntPredicate isUsable) {
        for (int node : byDeadline[job].allocation().nodes()) {
            if (isUsable.test(node)) {
                return true;
            }
        }
        return false;
    }
}
