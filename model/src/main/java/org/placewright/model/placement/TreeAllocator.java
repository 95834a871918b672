package org.placewright.model.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.placewright.model.fabric.TreeMetric;

/**
 * The fewest hops on a tree, exactly. The link above j of a job's k nodes lies on j(k - j) paths, so each subtree gets a
 * table of its cheapest way to hold j nodes, and a parent combines its children's by min-plus convolution. That is
 * O(k^2) for each child at worst. Sibling leaves need no convolution, and at the root a greedy solution prunes it.
 *
 * <p>Equal hops are settled by best fit: the least left over in the leaves used, and the least free in the subtrees
 * entered, so that large free regions stay whole.
 */
final class TreeAllocator implements LocationAllocator {
    private final TreeMetric tree;

    TreeAllocator(TreeMetric tree) {
        this.tree = tree;
    }

    @Override
    public int[] allocate(int[] min, int[] max, int total) {
        int[] free = tree.totalsBelow(max);
        int[] counts = new int[max.length];
        int only = LocationAllocator.sum(min) == 0 ? tightestVertex(max, free, total) : -1;
        if (only >= 0) {
            counts[tree.location(only)] = total;
        } else {
            new Search(min, max, free, total).table(tree.root()).fillCounts(total, counts);
        }
        return counts;
    }

    /** The switch that holds the whole job and is the best fit, by its own room and its parent's; or -1. */
    private int tightestVertex(int[] max, int[] free, int total) {
        int best = -1;
        long bestRank = Long.MAX_VALUE;
        for (int vertex = 0; vertex < free.length; vertex++) {
            int own = max[tree.location(vertex)];
            if (own >= total) {
                long rank = (long) PlacementCost.LEFT_OVER_WEIGHT * own + free[Math.max(vertex, tree.parent(vertex))];
                if (rank < bestRank) {
                    bestRank = rank;
                    best = vertex;
                }
            }
        }
        return best;
    }

    private final class Search {
        private final int[] min;
        private final int[] max;
        private final int[] free;
        private final int total;
        private final PlacementCost prices;

        Search(int[] min, int[] max, int[] free, int total) {
            this.min = min;
            this.max = max;
            this.free = free;
            this.total = total;
            long allFree = 0;
            for (int count : free) {
                allFree += count;
            }
            prices = PlacementCost.of(total, allFree);
        }

        CostTable table(int vertex) {
            List<CostTable> parts = new ArrayList<>();
            int own = tree.location(vertex);
            if (max[own] > 0) {
                parts.add(CostTable.ofLocation(own, min[own], Math.min(max[own], total)));
            }
            int[] leaves = new int[tree.children(vertex).length];
            int leafCount = 0;
            for (int child : tree.children(vertex)) {
                if (free[child] > 0 && tree.children(child).length == 0 && min[tree.location(child)] == 0) {
                    leaves[leafCount++] = tree.location(child);
                } else if (free[child] > 0) {
                    parts.add(table(child));
                }
            }
            if (leafCount > 0) {
                parts.add(new SiblingLeafTable(Arrays.copyOf(leaves, leafCount), max, prices));
            }
            boolean isRoot = vertex == tree.root();
            CostTable table = parts.size() == 1 ? parts.get(0) : new CombinedTables(parts, total, isRoot);
            for (int held = 1; held < table.cost.length && !isRoot; held++) {
                table.cost[held] = Math.min(
                        CostTable.IMPOSSIBLE, table.cost[held] + prices.link(held) + prices.entering(free[vertex]));
            }
            return table;
        }
    }
}
