package org.placewright.model.scheduler.nodes;

import java.util.BitSet;
import org.placewright.model.fabric.Fabric;

/** Keeps count of how many of a job's units fit, on each island, as nodes are added and taken away. */
public final class FittingUnits {
    private final Fabric fabric;
    private final BitSet cutOff;
    private final int wanted;
    private final long[] byIsland;
    private int sufficientAlone;

    private FittingUnits(Fabric fabric, BitSet cutOff, int wanted) {
        this.fabric = fabric;
        this.cutOff = cutOff;
        this.wanted = wanted;
        byIsland = new long[fabric.islands().size()];
    }

    /** For the first chunk, on what is free now. */
    public static FittingUnits of(NodeRequirements requirements, FreeResources resources, Fabric fabric) {
        return of(requirements, resources, fabric, false);
    }

    /** As {@link #suffices}, but it counts no further than it must. */
    public static boolean suffice(NodeRequirements requirements, FreeResources resources, Fabric fabric) {
        return of(requirements, resources, fabric, true).suffices();
    }

    private static FittingUnits of(
            NodeRequirements requirements, FreeResources resources, Fabric fabric, boolean stopsEarly) {
        NodeRequirements.ChunkNodes chunkNodes = requirements.chunks().get(0);
        FittingUnits fitting =
                new FittingUnits(fabric, resources.cutOff(), chunkNodes.chunk().count());
        BitSet open = Allocator.both(chunkNodes.nodes(), resources.open(requirements.wholeNodes()));
        int counted = 0;
        for (int node = open.nextSetBit(0); node >= 0; node = open.nextSetBit(node + 1)) {
            fitting.count(node, resources.units(node, chunkNodes.chunk(), requirements.wholeNodes()), 1);
            // Looking costs a step for each island, so it is done only at each power of two.
            if (stopsEarly && Integer.bitCount(++counted) == 1 && fitting.suffices()) {
                break;
            }
        }
        return fitting;
    }

    /** Counts a node's units in, or with a sign of -1 out again. */
    public void count(int node, int units, int sign) {
        sufficientAlone += units >= wanted ? sign : 0;
        if (!cutOff.get(node)) {
            for (int island : fabric.islandsOf(node)) {
                byIsland[island] += (long) sign * units;
            }
        }
    }

    public boolean suffices() {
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
