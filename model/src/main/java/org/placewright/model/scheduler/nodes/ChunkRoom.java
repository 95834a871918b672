package org.placewright.model.scheduler.nodes;

import java.util.Arrays;
import java.util.BitSet;
import org.placewright.model.job.Chunk;
import org.placewright.model.placement.PlacementRequest;
import org.placewright.model.resource.ResourceKind;

/** The room that the free resources have for one chunk, and what it would take on the nodes that are chosen. */
record ChunkRoom(FreeResources free, Chunk chunk, boolean wholeNodes) {
    /** The candidates must each be able to hold a unit when idle. They are cut down to those that can now, in place. */
    PlacementRequest offer(BitSet candidates) {
        candidates.and(free.open(wholeNodes));
        if (wholeNodes && chunk.unit() == Chunk.Unit.NODE) {
            return PlacementRequest.ofWholeNodes(candidates, free.cutOff(), chunk.count());
        }
        if (!wholeNodes && (chunk.each().cores() > 1 || FreeResources.needsMoreThanCores(chunk))) {
            for (int node = candidates.nextSetBit(0); node >= 0; node = candidates.nextSetBit(node + 1)) {
                candidates.set(node, free.units(node, chunk, false) > 0);
            }
        }
        return new PlacementRequest(candidates, free.cutOff(), chunk.count(), new PlacementRequest.Capacity() {
            @Override
            public boolean isUniform() {
                return false;
            }

            @Override
            public int units(int node) {
                return free.units(node, chunk, wholeNodes);
            }

            @Override
            public int spareCores(int node) {
                return free.freeCores(node);
            }
        });
    }

    /** Deals a chunk out over nodes that can hold it, each getting at least one unit. */
    Allocation plan(int[] nodes) {
        int[] room = new int[nodes.length];
        for (int i = 0; i < nodes.length; i++) {
            room[i] = free.units(nodes[i], chunk, wholeNodes);
        }
        int[] units = chunk.packing().leastNodes() > 1
                ? UnitDistribution.evenly(room, chunk.count())
                : UnitDistribution.tightly(room, chunk.count());
        int[] ofTotal = chunk.packing().total().isEmpty()
                ? new int[nodes.length]
                : UnitDistribution.evenly(
                        Arrays.stream(nodes).map(this::freeForTotal).toArray(),
                        chunk.packing().totalCount());
        Allocation allocation = new Allocation(nodes, new int[nodes.length], new long[nodes.length][]);
        for (int i = 0; i < nodes.length; i++) {
            allocation.cores()[i] = wholeNodes
                    ? free.freeCores(nodes[i])
                    : units[i] * chunk.each().cores();
            allocation.others()[i] = FreeResources.needsMoreThanCores(chunk) || ofTotal[i] > 0
                    ? planOthers(nodes[i], units[i], ofTotal[i])
                    : Allocation.ONLY_CORES;
        }
        return allocation;
    }

    /** How much a node could give towards a chunk's total; 0 if it has none. */
    int freeForTotal(int node) {
        if (chunk.packing().total().isEmpty()) {
            return 0;
        }
        ResourceKind kind = chunk.packing().total().amounts().get(0).kind();
        return (int) Math.min(Integer.MAX_VALUE, free.free(node, kind, chunk.type(kind)));
    }

    /** Takes each kind from the node's first slots that suit. The slots of one kind lie side by side. */
    private long[] planOthers(int node, int units, int ofTotal) {
        long[] taken = new long[free.slotCount(node)];
        long missing = 0;
        for (int i = 0; i < taken.length; i++) {
            ResourceKind kind = free.kindAt(node, i);
            if (i == 0 || !kind.equals(free.kindAt(node, i - 1))) {
                missing = chunk.packing().total().amount(kind) > 0
                        ? ofTotal
                        : units * chunk.each().amount(kind)
                                + chunk.packing().perNode().amount(kind);
            }
            taken[i] = Math.min(missing, free.freeAt(node, i, chunk.type(kind)));
            missing -= taken[i];
        }
        return taken;
    }
}
