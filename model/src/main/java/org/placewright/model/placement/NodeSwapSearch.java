package org.placewright.model.placement;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.placewright.model.fabric.Island;

/**
 * Local search among nodes of unequal capacity. The slack is the chosen nodes' capacity beyond what the job needs.
 * While it lasts, a node is swapped for a smaller one that is nearer to the rest, or as near and a tighter fit. The
 * number of nodes never changes. Each swap costs the square of the locations in use, so jobs spread over very many are
 * skipped.
 */
final class NodeSwapSearch {
    private static final int MAX_LOCATIONS = 64;

    private final Island island;
    private final BitSet offered;
    private final PlacementRequest request;

    NodeSwapSearch(Island island, BitSet offered, PlacementRequest request) {
        this.island = island;
        this.offered = offered;
        this.request = request;
    }

    /**
     * {@code count} nodes at one location that hold the job, from the location with the least capacity; null if there
     * is none.
     */
    int @Nullable [] withinOneLocation(int count) {
        int[] best = null;
        long leastCapacity = Long.MAX_VALUE;
        for (int location = 0; location < island.locationCount(); location++) {
            if (island.nodesAt(location).length < count) {
                continue;
            }
            long capacity = capacity(island.nodesAt(location));
            if (capacity >= request.units() && capacity < leastCapacity) {
                int[] largest = Arrays.stream(island.nodesAt(location))
                        .filter(offered::get)
                        .boxed()
                        .sorted(Comparator.comparingInt(
                                node -> -request.capacity().units(node)))
                        .limit(count)
                        .mapToInt(Integer::intValue)
                        .toArray();
                if (capacity(largest) >= request.units()) {
                    best = largest;
                    leastCapacity = capacity;
                }
            }
        }
        return best == null ? null : improve(best);
    }

    int[] improve(int[] start) {
        int[] nodes = start.clone();
        int[] locations =
                Arrays.stream(nodes).map(island::locationOf).distinct().toArray();
        if (locations.length <= MAX_LOCATIONS) {
            int swaps = 0;
            while (swaps < MAX_LOCATIONS && swapOne(nodes, locations)) {
                swaps++;
            }
        }
        Arrays.sort(nodes);
        return nodes;
    }

    private boolean swapOne(int[] nodes, int[] locations) {
        long slack = capacity(nodes) - request.units();
        BitSet chosen = new BitSet();
        for (int node : nodes) {
            chosen.set(node);
        }
        int[] count = new int[locations.length];
        BitSet withSpareNodes = new BitSet();
        for (int at = 0; at < locations.length; at++) {
            for (int node : island.nodesAt(locations[at])) {
                if (chosen.get(node)) {
                    count[at]++;
                } else if (offered.get(node)) {
                    withSpareNodes.set(at);
                }
            }
        }
        if (withSpareNodes.isEmpty()) {
            return false;
        }
        long[] distance = new long[locations.length];
        for (int a = 0; a < locations.length; a++) {
            for (int b = 0; b < locations.length; b++) {
                distance[a] += (long) count[b] * island.metric().hops(locations[a], locations[b]);
            }
        }
        long bestSaving = 0;
        int leaving = -1;
        int joining = -1;
        for (int a = 0; a < locations.length; a++) {
            int smallest = smallest(locations[a], chosen::get);
            for (int b = withSpareNodes.nextSetBit(0); b >= 0 && smallest >= 0; b = withSpareNodes.nextSetBit(b + 1)) {
                long hopsSaved = distance[a] - distance[b] + island.metric().hops(locations[a], locations[b]);
                long needed = request.capacity().units(smallest) - slack;
                int other = hopsSaved < 0
                        ? -1
                        : smallest(
                                locations[b],
                                node -> !chosen.get(node) && request.capacity().units(node) >= needed);
                long saving = other < 0
                        ? 0
                        : (hopsSaved << 20)
                                + request.capacity().units(smallest)
                                - request.capacity().units(other);
                if (saving > bestSaving) {
                    bestSaving = saving;
                    leaving = smallest;
                    joining = other;
                }
            }
        }
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = nodes[i] == leaving ? joining : nodes[i];
        }
        return leaving >= 0;
    }

    private int smallest(int location, IntPredicate test) {
        int best = -1;
        for (int node : island.nodesAt(location)) {
            if (offered.get(node)
                    && test.test(node)
                    && (best < 0
                            || request.capacity().units(node)
                                    < request.capacity().units(best))) {
                best = node;
            }
        }
        return best;
    }

    private long capacity(int[] nodes) {
        long capacity = 0;
        for (int node : nodes) {
            capacity += offered.get(node) ? request.capacity().units(node) : 0;
        }
        return capacity;
    }
}
