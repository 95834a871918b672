package org.placewright.model.placement;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.placewright.model.fabric.Island;
import org.placewright.model.node.NodeSet;

/**
 * Compact placement on one island. It first finds the fewest nodes, k, that hold the job. If any k nodes above some
 * capacity would do, a {@link LocationAllocator} chooses among those. Otherwise the largest nodes are required and the
 * allocator chooses the rest. {@link NodeSwapSearch} then uses any spare capacity to save hops.
 */
final class IslandPlacer {
    record Choice(int[] nodes, Island island, int offered) {
        boolean isBetterThan(Choice other) {
            if (nodes.length != other.nodes.length) {
                return nodes.length < other.nodes.length;
            }
            int hops = Long.compare(island.pairwiseHops(nodes), other.island.pairwiseHops(other.nodes));
            return hops != 0 ? hops < 0 : offered < other.offered;
        }
    }

    private final Island island;
    private final BitSet members;
    private final LocationCounter counter;
    private final LocationAllocator allocator;

    IslandPlacer(Island island) {
        this.island = island;
        members = NodeSet.of(island.nodes()).toBitSet();
        counter = new LocationCounter(island);
        allocator = LocationAllocator.of(island);
    }

    @Nullable
    Choice choose(BitSet offered, PlacementRequest request) {
        if (request.capacity().isUniform()) {
            return allocate(new BitSet(), offered, request.units(), request.capacity());
        }
        FewestNodes fewest = new FewestNodes(members, offered, request);
        if (!fewest.suffice()) {
            return null;
        }
        int count = fewest.fewest();
        if (count == 1) {
            return allocate(new BitSet(), fewest.tightestSingles(), 1, request.capacity());
        }
        NodeSwapSearch swaps = new NodeSwapSearch(island, offered, request);
        int[] nodes = fewest.areEqual() ? null : swaps.withinOneLocation(count);
        if (nodes == null) {
            Choice choice =
                    Objects.requireNonNull(allocate(fewest.required(), fewest.eligible(), count, request.capacity()));
            if (fewest.areEqual()) {
                return choice;
            }
            nodes = swaps.improve(choice.nodes());
        }
        return new Choice(nodes, island, fewest.size());
    }

    private @Nullable Choice allocate(BitSet required, BitSet eligible, int count, PlacementRequest.Capacity capacity) {
        int[] max = counter.count(eligible);
        int offered = LocationAllocator.sum(max);
        if (offered < count) {
            return null;
        }
        int[] counts = offered == count
                ? max
                : allocator.allocate(required.isEmpty() ? new int[max.length] : counter.count(required), max, count);
        int[] nodes = new int[count];
        int filled = 0;
        for (int location = 0; location < counts.length; location++) {
            if (counts[location] > 0) {
                System.arraycopy(
                        preferred(location, max[location], required, eligible, capacity),
                        0,
                        nodes,
                        filled,
                        counts[location]);
                filled += counts[location];
            }
        }
        Arrays.sort(nodes);
        return new Choice(nodes, island, offered);
    }

    /** A location's eligible nodes: the required ones, then the tightest fits, then by name. */
    private int[] preferred(
            int location, int size, BitSet required, BitSet eligible, PlacementRequest.Capacity capacity) {
        long[] ranked = new long[size];
        int found = 0;
        for (int node : island.nodesAt(location)) {
            if (eligible.get(node)) {
                ranked[found++] = (required.get(node) ? 0L : capacity.spareCores(node) + 1L) << 32 | node;
            }
        }
        Arrays.sort(ranked);
        int[] nodes = new int[size];
        for (int i = 0; i < size; i++) {
            nodes[i] = (int) ranked[i];
        }
        return nodes;
    }
}
