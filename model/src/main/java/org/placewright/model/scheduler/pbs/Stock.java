package org.placewright.model.scheduler.pbs;

import java.util.Map;
import java.util.function.IntToLongFunction;
import org.placewright.model.resource.ResourceKind;

/**
 * How much each vnode has of one resource, in the engine's units for it.
 *
 * @param holders for each vnode, the one whose amount it draws on. It is empty if all have their own.
 * @param sharers by holder, all the vnodes that draw on its amount
 */
public record Stock(
        ResourceDefinition definition, ResourceKind kind, long[] totals, int[] holders, Map<Integer, int[]> sharers) {
    public static final long UNLIMITED = Long.MAX_VALUE / 2;

    public int holderOf(int node) {
        return holders.length == 0 ? node : holders[node];
    }

    /** Whether a job keeps it from others while it runs. */
    public boolean isHeld() {
        return definition.isUsedUpOnVnodes();
    }

    /** What a vnode adds to the total of a set of them. */
    public long ownTotal(int node) {
        return holderOf(node) == node ? totals[node] : 0;
    }

    /** The engine counts a shared amount in full on each vnode that draws on it, so what is missing from any is missing from all. */
    public long free(int node, IntToLongFunction counted) {
        long total = totals[node];
        if (total == 0 || total == UNLIMITED || !isHeld()) {
            return total;
        }
        int[] together = holders.length == 0 ? null : sharers.get(holders[node]);
        if (together == null) {
            return counted.applyAsLong(node);
        }
        long free = total;
        for (int sharer : together) {
            free -= total - counted.applyAsLong(sharer);
        }
        return Math.max(0, free);
    }
}
