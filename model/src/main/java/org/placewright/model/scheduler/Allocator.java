package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.cluster.Placement;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.placement.Offer;
import org.placewright.model.placement.Placer;

/** Turns a demand into a grant on a pool, by its queue's placement and within its queue's limit on nodes. */
final class Allocator {
    private final Fabric fabric;
    private final Map<Placement, Placer> placers = new EnumMap<>(Placement.class);

    Allocator(Fabric fabric) {
        this.fabric = fabric;
    }

    Placer placer(Placement placement) {
        return placers.computeIfAbsent(placement, wanted -> Placer.of(wanted, fabric));
    }

    Optional<Grant> allocate(Demand demand, Pool pool, BitSet avoided) {
        if (demand.cores() > pool.freeCores()) {
            return Optional.empty();
        }
        Offer offer = pool.offer(demand);
        offer.nodes().andNot(avoided);
        Optional<int[]> nodes =
                placer(demand.lane().scheduling().effectivePlacement()).place(offer);
        if (nodes.isPresent() && nodes.get().length > demand.maxNodes()) {
            nodes = placer(Placement.COMPACT).place(offer).filter(fewest -> fewest.length <= demand.maxNodes());
        }
        return nodes.map(chosen -> pool.plan(demand, chosen));
    }
}
