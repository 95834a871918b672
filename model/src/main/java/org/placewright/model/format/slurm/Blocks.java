package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.NodeLabels;
import org.placewright.model.node.NodeSet;
import org.placewright.model.placement.BlockRule;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A block topology: the sets that are blocks, in the order in which Slurm pairs them, and the sizes of the levels. */
record Blocks(List<PlacementSet> sets, List<Integer> sizes) {
    static boolean areDefined(Cluster cluster) {
        return !cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty();
    }

    /** The sets with the key {@code block}; failing those, the smallest sets that do not overlap. */
    static Blocks of(Cluster cluster, ExportNotes notes) {
        boolean defined = areDefined(cluster);
        List<PlacementSet> blocks = new ArrayList<>(
                cluster.smallestDisjoint(defined ? cluster.setsWithKey(PlacementSet.BLOCK_KEY) : cluster.sets()));
        Set<PlacementSet> written = new HashSet<>(blocks);
        cluster.sets().stream()
                .filter(set -> !written.contains(set))
                .forEach(set ->
                        notes.add("placement sets that are not blocks, or that overlap one, are left out", set.name()));
        if (blocks.isEmpty()) {
            throw new Refusal(
                    "the cluster has no blocks, so there is no block topology to write; make placement sets for them first, or export a tree");
        }
        if (!defined) {
            notes.add("the smallest placement sets are written as blocks, and read back with the key 'block'");
        }
        NodeSet outside =
                cluster.nodes().all().minus(NodeSet.union(blocks.stream().map(cluster::members)));
        if (!outside.isEmpty()) {
            notes.add(
                    "nodes in no block cannot run jobs under a block topology",
                    HostList.brief(cluster.nodes().names(outside)));
        }

        blocks.sort(defined ? BlockSettings.order(cluster) : withNeighboursTogether(cluster));
        return new Blocks(
                blocks,
                sizes(
                        cluster,
                        blocks.stream()
                                .mapToInt(set -> cluster.members(set).size())
                                .summaryStatistics(),
                        notes));
    }

    /** Blocks that share a larger set become neighbours, the largest sets deciding first. */
    private static Comparator<PlacementSet> withNeighboursTogether(Cluster cluster) {
        List<PlacementSet> bySize = cluster.sets().stream()
                .sorted(Comparator.comparingInt(set -> cluster.members(set).size()))
                .toList();
        NodeLabels enclosing = new NodeLabels(cluster);
        for (int i = bySize.size() - 1; i >= 0; i--) {
            NodeSet nodes = cluster.members(bySize.get(i));
            if (!nodes.isEmpty()) {
                enclosing.add(nodes.first() + "/" + i, nodes);
            }
        }
        return NaturalOrder.by(
                set -> String.join(" ", enclosing.of(cluster.members(set).first())));
    }

    private static List<Integer> sizes(Cluster cluster, IntSummaryStatistics blocks, ExportNotes notes) {
        String imported = BlockSettings.sizes(cluster);
        if (imported.matches("[1-9]\\d{0,6}(,[1-9]\\d{0,6})*+")) {
            List<Integer> sizes = Words.integers(imported, 1, Integer.MAX_VALUE);
            if (sizes.get(0) <= blocks.getMin() && BlockRule.arePowerOfTwoSteps(sizes)) {
                return sizes;
            }
            notes.add("the imported BlockSizes no longer fit the blocks, and are worked out again");
        }
        return BlockRule.usualSizes(blocks);
    }
}
