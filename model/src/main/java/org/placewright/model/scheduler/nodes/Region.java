package org.placewright.model.scheduler.nodes;

import java.util.Comparator;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/** Nodes of which a job may be kept to one group, with the totals by which such groups are ranked. */
public record Region(String name, NodeSet nodes, Resources totals) {
    public static final Comparator<Region> SMALLEST_FIRST = Comparator.comparingLong(Region::cores)
            .thenComparingLong(region -> region.totals.amount(ResourceKind.MEMORY));

    public static Region of(String name, NodeSet nodes, NodeTable table) {
        return new Region(name, nodes, table.totals(nodes));
    }

    public long cores() {
        return totals.amount(ResourceKind.CORES);
    }
}
