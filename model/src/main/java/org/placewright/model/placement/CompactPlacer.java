package org.placewright.model.placement;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.placewright.model.fabric.Fabric;

/** Takes the fewest nodes, and among those the fewest hops. Between equal islands it takes the one with less free. */
final class CompactPlacer implements Placer {
    private final BitSet onNoSwitch;
    private final List<IslandPlacer> islands;

    CompactPlacer(Fabric fabric) {
        onNoSwitch = fabric.nodesOnNoSwitch().toBitSet();
        islands = fabric.islands().stream()
                .filter(island -> island.nodes().length > 0)
                .map(IslandPlacer::new)
                .toList();
    }

    @Override
    public Optional<int[]> place(Offer offer) {
        BitSet connected = offer.connected();
        IslandPlacer.Choice best = null;
        for (IslandPlacer island : islands) {
            IslandPlacer.Choice choice = island.choose(connected, offer);
            if (choice != null && (best == null || choice.isBetterThan(best))) {
                best = choice;
            }
        }
        if (best == null || (best.nodes().length > 1 && !offer.room().isUniform())) {
            BitSet apart = (BitSet) onNoSwitch.clone();
            apart.or(offer.cutOff());
            apart.and(offer.nodes());
            Optional<int[]> alone = apart.stream()
                    .filter(node -> offer.room().units(node) >= offer.units())
                    .mapToObj(node -> new int[] {node})
                    .findFirst();
            if (alone.isPresent()) {
                return alone;
            }
        }
        return best == null ? Optional.empty() : Optional.of(best.nodes());
    }
}
