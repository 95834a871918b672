package org.placewright.model.scheduler;

import java.util.BitSet;
import org.placewright.model.fabric.Fabric;

/** Keeps count of how many of a job's units fit, on each island, as nodes are added and taken away. */
final class Capacity {
    private final Fabric fabric;
    private final BitSet cutOff;
    private final int wanted;
    private final long[] byIsland;
    private int sufficientAlone;

    private Capacity(Fabric fabric, BitSet cutOff, int wanted) {
        this.fabric = fabric;
        this.cutOff = cutOff;
        this.wanted = wanted;
        byIsland = new long[fabric.islands().size()];
    }

    /** For the footprint's first chunk, on a pool as it is now. */
    static Capacity of(Footprint footprint, Pool pool, Fabric fabric) {
        Footprint.Need need = footprint.needs().get(0);
        Capacity capacity = new Capacity(fabric, pool.cutOff(), need.chunk().count());
        BitSet open = Allocator.both(need.nodes(), pool.open(footprint.wholeNodes()));
        for (int node = open.nextSetBit(0); node >= 0; node = open.nextSetBit(node + 1)) {
            capacity.count(node, pool.units(node, need.chunk(), footprint.wholeNodes()), 1);
        }
        return capacity;
    }

    /** Counts a node's units in, or with a sign of -1 out again. */
    void count(int node, int units, int sign) {
        sufficientAlone += units >= wanted ? sign : 0;
        if (!cutOff.get(node)) {
            for (int island : fabric.islandsOf(node)) {
                byIsland[island] += (long) sign * units;
            }
        }
    }

    boolean suffices() {
        return sufficientAlone > 0 || largestIsland() >= wanted;
    }

    private long largestIsland() {
        long largest = 0;
        for (long units : byIsland) {
            largest = Math.max(largest, units);
        }
        return largest;
    }
}
