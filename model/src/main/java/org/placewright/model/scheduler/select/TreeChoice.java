package org.placewright.model.scheduler.select;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.scheduler.slurm.Topology;

/**
 * Slurm's greedy choice under a tree. Below the highest switch that has enough, it takes the lightest nodes, then fills the leaves
 * that it has begun, and then takes leaf after leaf: a near one that holds the rest most tightly, or else the fullest. It costs the
 * candidates, and the leaves for each leaf taken.
 */
final class TreeChoice {
    private static final long UNREACHABLE = Long.MAX_VALUE / 2;

    private final Topology.Tree tree;
    private final Choice choice;

    /** What is still to be had below each switch. */
    private final int[] nodesBelow;

    private final long[] cpusBelow;

    private TreeChoice(Topology.Tree tree, Choice choice) {
        this.tree = tree;
        this.choice = choice;
        nodesBelow = new int[tree.parent().length];
        cpusBelow = new long[nodesBelow.length];
    }

    /** Returns false if no switch has all that the job needs, whatever the choice holds. */
    static boolean choose(Topology.Tree tree, Choice choice) {
        return new TreeChoice(tree, choice).choose();
    }

    static long leavesUsed(Topology.Tree tree, Taken taken) {
        return taken.nodes().map(node -> tree.leafOf()[node]).distinct().count();
    }

    private boolean choose() {
        Optional<int[]> below = belowBestRoot();
        if (below.isEmpty() || !choice.wantsMore()) {
            return below.isPresent();
        }
        choice.takeLighter(below.get()).ifPresent(this::takeByLeaf);
        return true;
    }

    /** The lightest root that has enough, and of equals the highest and last. */
    private Optional<int[]> belowBestRoot() {
        Candidates all = choice.candidates;
        Optional<int[]> best = Optional.empty();
        long lightest = Long.MAX_VALUE;
        int highest = 0;
        for (int root = 0; root < nodesBelow.length; root++) {
            if (tree.parent()[root] < 0) {
                BitSet nodes = tree.below()[root];
                int[] places = new int[all.size];
                int size = 0;
                long weight = Long.MAX_VALUE;
                for (int at = 0; at < all.size; at++) {
                    if (nodes.get(all.nodes[at])) {
                        places[size++] = at;
                        weight = Math.min(weight, all.weights[at]);
                    }
                }
                places = Arrays.copyOf(places, size);
                if (size > 0
                        && (weight < lightest || (weight == lightest && tree.level()[root] >= highest))
                        && IntStream.of(choice.taken()).allMatch(at -> nodes.get(all.nodes[at]))
                        && choice.supplyOf(places).suffices()) {
                    best = Optional.of(places);
                    lightest = weight;
                    highest = tree.level()[root];
                }
            }
        }
        return best;
    }

    private void takeByLeaf(int[] open) {
        for (int at : open) {
            nodesBelow[leafOf(at)]++;
            cpusBelow[leafOf(at)] += choice.candidates.cpus[at];
        }
        int[][] onLeaf = new int[nodesBelow.length][];
        int[] filled = new int[nodesBelow.length];
        for (int at : open) {
            int leaf = leafOf(at);
            onLeaf[leaf] = filled[leaf] == 0 ? new int[nodesBelow[leaf]] : onLeaf[leaf];
            onLeaf[leaf][filled[leaf]++] = at;
        }
        int[] leaves = IntStream.range(0, filled.length)
                .filter(leaf -> filled[leaf] > 0)
                .toArray();
        for (int child = 0; child < nodesBelow.length; child++) {
            if (tree.parent()[child] >= 0) {
                nodesBelow[tree.parent()[child]] += nodesBelow[child];
                cpusBelow[tree.parent()[child]] += cpusBelow[child];
            }
        }
        long[] distance = new long[nodesBelow.length];
        for (int leaf : IntStream.of(choice.taken())
                .map(this::leafOf)
                .distinct()
                .sorted()
                .toArray()) {
            takeLeaf(leaf, filled[leaf] == 0 ? new int[0] : onLeaf[leaf], leaves, distance);
        }
        while (choice.wantsMore()) {
            int best = -1;
            for (int leaf : leaves) {
                best = distance[leaf] < UNREACHABLE && (best < 0 || isBetter(leaf, best, distance)) ? leaf : best;
            }
            if (best < 0) {
                return;
            }
            takeLeaf(best, onLeaf[best], leaves, distance);
        }
    }

    private void takeLeaf(int leaf, int[] places, int[] leaves, long[] distance) {
        choice.takeFrom(places);
        distance[leaf] = UNREACHABLE;
        for (int above = leaf; above >= 0; above = tree.parent()[above]) {
            nodesBelow[above] -= places.length;
        }
        for (int at = 0; at < leaves.length && choice.wantsMore(); at++) {
            // A switch with several parents knows one of them, so two leaves below the chosen root may seem
            // unconnected.
            int links = distance[leaves[at]] < UNREACHABLE ? tree.distance(leaf, leaves[at]) : 0;
            distance[leaves[at]] += links < 0 ? 2L * nodesBelow.length : links;
        }
    }

    private boolean isBetter(int leaf, int best, long[] distance) {
        int one = leaf;
        int other = best;
        // Where neither holds the rest, their parents are compared.
        while (!holdsTheRest(one)
                && !holdsTheRest(other)
                && tree.parent()[one] != tree.parent()[other]
                && tree.parent()[one] >= 0
                && tree.parent()[other] >= 0) {
            one = tree.parent()[one];
            other = tree.parent()[other];
        }
        if (distance[leaf] != distance[best]) {
            return distance[leaf] < distance[best] && holdsTheRest(one);
        }
        if (holdsTheRest(one) != holdsTheRest(other)) {
            return holdsTheRest(one);
        }
        return holdsTheRest(one) ? nodesBelow[one] < nodesBelow[other] : nodesBelow[one] > nodesBelow[other];
    }

    private boolean holdsTheRest(int at) {
        return nodesBelow[at] >= choice.missingNodes() && cpusBelow[at] >= choice.missingCpus();
    }

    private int leafOf(int at) {
        return tree.leafOf()[choice.candidates.nodes[at]];
    }
}
