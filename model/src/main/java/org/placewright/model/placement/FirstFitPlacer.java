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
    public Optional<int[]> place(Offer offer) {
        long[] found = new long[fabric.islands().size()];
        BitSet nodes = offer.nodes();
        for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
            int units = offer.room().units(node);
            if (offer.cutOff().get(node) || fabric.islandsOf(node).length == 0) {
                if (units >= offer.units()) {
                    return Optional.of(new int[] {node});
                }
                continue;
            }
            for (int island : fabric.islandsOf(node)) {
                found[island] += units;
                if (found[island] >= offer.units()) {
                    Island chosen = fabric.islands().get(island);
                    return Optional.of(nodes.get(0, node + 1).stream()
                            .filter(n -> !offer.cutOff().get(n) && chosen.spotOf(n) >= 0)
                            .toArray());
                }
            }
        }
        return Optional.empty();
    }
}
