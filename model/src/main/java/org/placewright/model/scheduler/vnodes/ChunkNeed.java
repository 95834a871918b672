package org.placewright.model.scheduler.vnodes;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.pbs.Stock;

/**
 * What each of so many like chunks needs.
 *
 * @param nodes those that meet all its conditions
 * @param conditions for each of its conditions, those that meet it
 * @param amounts in the order in which the chunk has them
 */
public record ChunkNeed(int count, BitSet nodes, List<NodeSet> conditions, List<ChunkNeed.Wanted> amounts) {
    /** So much of a resource, in the engine's units for it. */
    public record Wanted(Stock stock, long amount) {
        /** Whether these vnodes have so much together, by some measure of each. */
        public boolean isMetBy(int[] among, IntToLongFunction each) {
            long sum = 0;
            for (int at = 0; at < among.length && sum < amount; at++) {
                sum += each.applyAsLong(among[at]);
            }
            return sum >= amount;
        }
    }

    /** How many of them a vnode holds while it is idle. */
    public long fittingOn(int node) {
        long fitting = count;
        for (Wanted wanted : amounts) {
            fitting = wanted.amount() == 0
                    ? fitting
                    : Math.min(fitting, wanted.stock().totals()[node] / wanted.amount());
        }
        return fitting;
    }
}
