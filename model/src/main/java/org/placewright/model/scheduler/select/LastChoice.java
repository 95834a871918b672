package org.placewright.model.scheduler.select;

import java.util.BitSet;
import java.util.Optional;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.slurm.Topology;

/**
 * The node that a job for one node was given. Slurm packs such jobs, so once that job has started, a like one goes to the same leaf
 * while that has a node of the same weight for it, or without a tree to the same node. The tasks of an array then cost a look at
 * all the nodes only once for each leaf.
 *
 * @param others the nodes that were offered beside it
 */
record LastChoice(Demand demand, FreeResources free, long changes, BitSet others, int node, long weight) {
    /** Empty unless every candidate would hold the job by itself, and is chosen for being full. */
    static Optional<LastChoice> of(Demand demand, FreeResources free, BitSet offered, Taken taken) {
        boolean isPacked = taken.places().length == 1
                && demand.cpus() <= demand.cpusPerNode()
                && demand.wantedNodes() == 1
                && demand.size().gres().stream().allMatch(gres -> gres.perJob() <= 1)
                && demand.nodes().counted().isEmpty()
                && !demand.partition().prefersLeastLoaded()
                && !(demand.partition().topology() instanceof Topology.Blocks)
                && !(demand.partition().topology() instanceof Topology.Rings);
        int node = taken.among().nodes[taken.places()[0]];
        return isPacked
                ? Optional.of(new LastChoice(
                        demand,
                        free,
                        free.changes(),
                        without(offered, node),
                        node,
                        taken.among().weights[taken.places()[0]]))
                : Optional.empty();
    }

    /** The candidates among which the next choice lies. Empty if anything else has changed, or none of them is left. */
    Optional<Candidates> next(NodeOffers offers, FreeResources now, BitSet offered, boolean usesTree) {
        if (!offers.demand.equals(demand)
                || !now.equals(free)
                || !now.hasOnlyTakenFrom(node, changes)
                || !without(offered, node).equals(others)) {
            return Optional.empty();
        }
        BitSet near = new BitSet();
        near.set(node);
        if (usesTree && demand.partition().topology() instanceof Topology.Tree tree) {
            int leaf = tree.leafOf()[node];
            tree.below()[leaf].stream()
                    .filter(other -> tree.leafOf()[other] == leaf)
                    .forEach(near::set);
        }
        near.and(offered);
        Candidates all = Candidates.of(offers, near, now);
        return Optional.of(all.where(at -> all.weights[at] == weight)).filter(same -> same.size > 0);
    }

    private static BitSet without(BitSet nodes, int node) {
        BitSet others = (BitSet) nodes.clone();
        others.clear(node);
        return others;
    }
}
