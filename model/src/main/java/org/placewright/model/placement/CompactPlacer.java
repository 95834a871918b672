package org.placewright.model.placement;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.placewright.model.fabric.Fabric;

/**
 * Takes the fewest nodes, and among those the fewest hops. A tie between islands goes to the one with fewer free nodes.
 */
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
    public Optional<int[]> place(PlacementRequest request) {
        BitSet connected = request.connected();
        IslandPlacer.Choice best = null;
        for (IslandPlacer island : islands) {
            IslandPlacer.Choice choice = island.choose(connected, request);
            if (choice != null && (best == null || choice.isBetterThan(best))) {
                best = choice;
            }
        }
        if (best == null || (best.nodes().length > 1 && !request.capacity().isUniform())) {
            BitSet offFabric = (BitSet) onNoSwitch.clone();
            offFabric.or(request.cutOff());
            offFabric.and(request.nodes());
            Optional<int[]> alone = offFabric.stream()
                    .filter(node -> request.capacity().units(node) >= request.units())
                    .mapToObj(node -> new int[] {node})
                    .findFirst();
            if (alone.isPresent()) {
                return alone;
            }
        }
        return best == null ? Optional.empty() : Optional.of(best.nodes());
    }
}
