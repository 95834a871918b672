package org.placewright.model.placement;

import java.util.Arrays;

/** The cheapest way for a part of a tree to hold each number of a job's nodes. */
abstract class CostTable {
    static final long IMPOSSIBLE = Long.MAX_VALUE / 4;

    final long[] cost;

    CostTable(int mostHeld) {
        cost = new long[mostHeld + 1];
    }

    /** Writes the counts by spot that give the cost of holding so many. */
    abstract void take(int held, int[] counts);

    /** Nodes cabled straight to a switch, which are no hops from each other. */
    static CostTable ofSpot(int spot, int least, int most) {
        CostTable table = new CostTable(most) {
            @Override
            void take(int held, int[] counts) {
                counts[spot] = held;
            }
        };
        Arrays.fill(table.cost, 0, least, IMPOSSIBLE);
        return table;
    }
}
