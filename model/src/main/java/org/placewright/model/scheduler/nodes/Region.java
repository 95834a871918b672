package org.placewright.model.scheduler.nodes;

import java.util.Comparator;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;

/** Nodes of which a job may be kept to one group, with the totals by which such groups are ranked. */
public record Region(String name, NodeSet nodes, long cores, long memoryMiB) {
    public static final Comparator<Region> SMALLEST_FIRST =
            Comparator.comparingLong(Region::cores).thenComparingLong(Region::memoryMiB);

    public static Region of(String name, NodeSet nodes, NodeTable table) {
        return new Region(name, nodes, table.cores(nodes), table.memoryMiB(nodes));
    }
}
