package org.placewright.model.scheduler.backfill;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.RunningJob;
import org.placewright.model.scheduler.state.SortedTimes;

/**
 * The nodes in the order in which they fall idle if every running job lasts to its limit. It costs the running jobs' nodes once, and
 * the set of those that are idle at any time then takes a copy of a set and a few steps.
 */
final class IdleTimes {
    private static final int NODES_A_SET = 128;

    private final int[] nodes;
    private final long[] times;

    /** Those that are idle now, and then those with each further so many. */
    private final List<BitSet> sets = new ArrayList<>();

    private final int idleNow;
    private int size;

    IdleTimes(ClusterState state) {
        int[] jobs = state.free().jobsOnEach();
        BitSet idle = (BitSet) state.free().open(true).clone();
        idleNow = idle.cardinality();
        nodes = new int[jobs.length - idleNow];
        times = new long[nodes.length];
        sets.add((BitSet) idle.clone());
        for (RunningJob running : state.running().byDeadline()) {
            for (int node : running.allocation().nodes()) {
                if (--jobs[node] == 0) {
                    idle.set(node);
                    nodes[size] = node;
                    times[size++] = running.deadline();
                    if (size % NODES_A_SET == 0) {
                        sets.add((BitSet) idle.clone());
                    }
                }
            }
        }
    }

    /** When so many nodes are idle in all; 0 if they are now. */
    long timeFor(int count) {
        return count <= idleNow ? 0 : count - idleNow > size ? Run.FOREVER : times[count - idleNow - 1];
    }

    /** How many are idle at a time. */
    int countAt(long time) {
        return idleNow + SortedTimes.countUpTo(times, size, time);
    }

    /** A new set of the first so many. */
    BitSet first(int count) {
        int later = count - idleNow;
        BitSet idle = (BitSet) sets.get(later / NODES_A_SET).clone();
        for (int at = later / NODES_A_SET * NODES_A_SET; at < later; at++) {
            idle.set(nodes[at]);
        }
        return idle;
    }
}
