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
final class TreeSpreader implements Spreader {
    private final TreeMetric tree;

    TreeSpreader(TreeMetric tree) {
        this.tree = tree;
    }

    @Override
    public int[] spread(int[] least, int[] most, int total) {
        int[] free = tree.totalsBelow(most);
        int[] take = new int[most.length];
        int only = Spreader.sum(least) == 0 ? tightestVertex(most, free, total) : -1;
        if (only >= 0) {
            take[tree.spot(only)] = total;
        } else {
            new Search(least, most, free, total).table(tree.root()).take(total, take);
        }
        return take;
    }

    /** The switch that holds the whole job and is the best fit, by its own room and its parent's; or -1. */
    private int tightestVertex(int[] most, int[] free, int total) {
        int best = -1;
        long bestRank = Long.MAX_VALUE;
        for (int vertex = 0; vertex < free.length; vertex++) {
            int own = most[tree.spot(vertex)];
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
        private final int[] least;
        private final int[] most;
        private final int[] free;
        private final int total;
        private final PlacementCost tariff;

        Search(int[] least, int[] most, int[] free, int total) {
            this.least = least;
            this.most = most;
            this.free = free;
            this.total = total;
            long allFree = 0;
            for (int count : free) {
                allFree += count;
            }
            tariff = PlacementCost.of(total, allFree);
        }

        CostTable table(int vertex) {
            List<CostTable> parts = new ArrayList<>();
            int own = tree.spot(vertex);
            if (most[own] > 0) {
                parts.add(CostTable.ofSpot(own, least[own], Math.min(most[own], total)));
            }
            int[] leaves = new int[tree.children(vertex).length];
            int leafCount = 0;
            for (int child : tree.children(vertex)) {
                if (free[child] > 0 && tree.children(child).length == 0 && least[tree.spot(child)] == 0) {
                    leaves[leafCount++] = tree.spot(child);
                } else if (free[child] > 0) {
                    parts.add(table(child));
                }
            }
            if (leafCount > 0) {
                parts.add(new SiblingLeaves(Arrays.copyOf(leaves, leafCount), most, tariff));
            }
            boolean isRoot = vertex == tree.root();
            CostTable table = parts.size() == 1 ? parts.get(0) : new CombinedTables(parts, total, isRoot);
            for (int held = 1; held < table.cost.length && !isRoot; held++) {
                table.cost[held] = Math.min(
                        CostTable.IMPOSSIBLE, table.cost[held] + tariff.link(held) + tariff.entering(free[vertex]));
            }
            return table;
        }
    }
}
