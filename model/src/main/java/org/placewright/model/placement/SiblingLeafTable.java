package org.placewright.model.placement;

import java.util.Arrays;

/**
 * The leaves under one switch. A link's cost is concave in the nodes below it, so filling the largest leaves first is
 * optimal; the remainder goes to the smallest leaf that holds it. Costs a sort of the leaves, and one step an entry.
 */
final class SiblingLeafTable extends CostTable {
    private final int[] locations;
    private final int[] free;

    SiblingLeafTable(int[] leaves, int[] max, PlacementCost prices) {
        super(Math.min(prices.total(), freeIn(leaves, max)));
        long[] largestFirst = new long[leaves.length];
        for (int i = 0; i < leaves.length; i++) {
            largestFirst[i] = (long) -max[leaves[i]] << 32 | leaves[i];
        }
        Arrays.sort(largestFirst);
        locations = new int[leaves.length];
        free = new int[leaves.length];
        for (int i = 0; i < leaves.length; i++) {
            locations[i] = (int) largestFirst[i];
            free[i] = max[locations[i]];
        }
        long[] leftOver = new long[free[0] + 1];
        int tightest = free.length - 1;
        for (int rest = 1; rest < leftOver.length; rest++) {
            while (free[tightest] < rest) {
                tightest--;
            }
            leftOver[rest] = prices.leftOver(free[tightest] - rest);
        }
        int full = 0;
        int filling = 0;
        for (int held = 1; held < cost.length; held++) {
            cost[held] = cost[full] + prices.link(held - full) + leftOver[held - full];
            if (held - full == free[filling]) {
                full = held;
                filling++;
            }
        }
    }

    private static int freeIn(int[] leaves, int[] max) {
        int free = 0;
        for (int leaf : leaves) {
            free += max[leaf];
        }
        return free;
    }

    @Override
    void fillCounts(int held, int[] counts) {
        int rest = held;
        int leaf = 0;
        while (rest > 0 && rest >= free[leaf]) {
            counts[locations[leaf]] = free[leaf];
            rest -= free[leaf++];
        }
        if (rest > 0) {
            int tightest = leaf;
            for (int other = leaf + 1; other < free.length && free[other] >= rest; other++) {
                tightest = free[other] < free[tightest] ? other : tightest;
            }
            counts[locations[tightest]] = rest;
        }
    }
}
