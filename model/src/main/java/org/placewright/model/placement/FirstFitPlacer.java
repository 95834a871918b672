package org.placewright.model.placement;

import java.util.BitSet;
import java.util.Optional;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;

/** Takes nodes in name order until one island has enough, blind to distance. Linear in the number of nodes. */
final class FirstFitPlacer implements Placer {
    private final Fabric fabric;

    FirstFitPlacer(Fabric fabric) {
        this.fabric = fabric;
    }

    @Override
    public Optional<int[]> place(PlacementRequest request) {
        long[] found = new long[fabric.islands().size()];
        BitSet nodes = request.nodes();
        for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
            int units = request.capacity().units(node);
            if (request.cutOff().get(node) || fabric.islandsOf(node).length == 0) {
                if (units >= request.units()) {
                    return Optional.of(new int[] {node});
                }
                continue;
            }
            for (int island : fabric.islandsOf(node)) {
                found[island] += units;
                if (found[island] >= request.units()) {
                    Island chosen = fabric.islands().get(island);
                    return Optional.of(nodes.get(0, node + 1).stream()
                            .filter(n -> !request.cutOff().get(n) && chosen.locationOf(n) >= 0)
                            .toArray());
                }
            }
        }
        return Optional.empty();
    }
}
