package org.placewright.model.scheduler.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.placewright.model.job.Chunk;
import org.placewright.model.scheduler.condor.MachineSlot;
import org.placewright.model.scheduler.condor.SlotMatch;

/**
 * HTCondor's choice for one request: each unit gets the slot that ranks highest among those that match, and a partitionable slot gives all that it
 * can before the next is asked. It looks at every slot of the nodes that have a core free, and sorts those that match.
 *
 * @param matches one for each chunk
 */
public record SlotSelector(SlotRoom room, List<SlotMatch> matches) implements NodeSelector {
    private record Offer(int node, MachineSlot slot, double[] ranks) {}

    @Override
    public Optional<Allocation> select(
            NodeRequirements requirements, FreeResources resources, BitSet offered, int mostSwitches) {
        List<NodeRequirements.ChunkNodes> chunks = requirements.chunks();
        if (chunks.size() == 1 && chunks.get(0).chunk().count() == 1) {
            return offers(matches.get(0), offered, resources).stream()
                    .findFirst()
                    .flatMap(best -> take(matches.get(0), best, resources));
        }
        FreeResources left = new FreeResources(resources);
        List<Allocation> slots = new ArrayList<>();
        BitSet used = new BitSet();
        for (int at = 0; at < chunks.size(); at++) {
            Chunk chunk = chunks.get(at).chunk();
            int missing = chunk.count();
            for (Offer offer : offers(
                    matches.get(at), Allocator.both(offered, chunks.get(at).nodes()), left)) {
                while (missing > 0 && !(chunk.unit() == Chunk.Unit.NODE && used.get(offer.node()))) {
                    Optional<Allocation> slot = take(matches.get(at), offer, left);
                    if (slot.isEmpty()) {
                        break;
                    }
                    left.take(slot.get());
                    slots.add(slot.get());
                    used.set(offer.node());
                    missing--;
                }
            }
            if (missing > 0) {
                return Optional.empty();
            }
        }
        return Optional.of(Allocation.sum(slots)).filter(all -> all.nodes().length <= requirements.mostNodes());
    }

    /** The best first. */
    private List<Offer> offers(SlotMatch match, BitSet nodes, FreeResources free) {
        List<Offer> offers = new ArrayList<>();
        nodes.and(free.open(false));
        for (int node : nodes.stream().toArray()) {
            for (MachineSlot slot : match.site().slotsOf(node)) {
                room.claim(match, node, slot, free)
                        .ifPresent(claim -> offers.add(new Offer(node, slot, claim.ranks())));
            }
        }
        offers.sort((one, other) -> Arrays.compare(other.ranks(), one.ranks()));
        return offers;
    }

    private Optional<Allocation> take(SlotMatch match, Offer offer, FreeResources free) {
        return room.claim(match, offer.node(), offer.slot(), free)
                .map(claim -> SlotRoom.allocation(match, offer.node(), offer.slot(), claim.taken(), free));
    }
}
