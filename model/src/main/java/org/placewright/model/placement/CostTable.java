package org.placewright.model.placement;

import java.util.Arrays;

/** The cheapest way for a part of a tree to hold each number of a job's nodes. */
abstract class CostTable {
    static final long IMPOSSIBLE = Long.MAX_VALUE / 4;

    final long[] cost;

    CostTable(int mostHeld) {
        cost = new long[mostHeld + 1];
    }

    /** Writes into {@code counts} how many nodes each location takes in the cheapest way to hold {@code held}. */
    abstract void fillCounts(int held, int[] counts);

    /** Nodes cabled straight to a switch, which are no hops from each other. */
    static CostTable ofLocation(int location, int least, int most) {
        CostTable table = new CostTable(most) {
            @Override
            void fillCounts(int held, int[] counts) {
                counts[location] = held;
            }
        };
        Arrays.fill(table.cost, 0, least, IMPOSSIBLE);
        return table;
    }
}
