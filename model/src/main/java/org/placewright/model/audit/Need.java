package org.placewright.model.audit;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.placewright.model.resource.ResourceKind;

/**
 * What a run took of each of its nodes, and which nodes could have given it that.
 *
 * @param amounts of each of the {@link #KINDS}
 * @param capacities as {@link Leaves#capacities} gives them for the suitable nodes
 */
record Need(long[] amounts, boolean takesWholeNodes, BitSet suitable, int[] capacities) {
    /** Cores come first. */
    static final List<ResourceKind> KINDS = List.of(ResourceKind.CORES, ResourceKind.MEMORY, ResourceKind.GPUS);

    /** On the empty cluster. */
    int fewestLeaves(int nodes) {
        int at = Arrays.binarySearch(capacities, nodes);
        return 1 + (at < 0 ? ~at : at);
    }
}
