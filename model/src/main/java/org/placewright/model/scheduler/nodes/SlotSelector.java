package org.placewright.model.scheduler.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.placewright.model.job.Chunk;
import org.placewright.model.scheduler.condor.SlotMatch;
import org.placewright.model.scheduler.nodes.SlotRoom.Offer;

/**
 * HTCondor's choice for one request: each unit gets the slot that ranks highest among those that match, and a machine gives all that it
 * can before the next is asked. It costs a look at every slot of the nodes that have a core free. For a job of one slot, one node stands for all that are like it.
 *
 * @param matches one for each chunk
 */
public record SlotSelector(SlotRoom room, List<SlotMatch> matches) implements NodeSelector {
    private static final Comparator<Offer> BEST_FIRST =
            (one, other) -> Arrays.compare(other.claim().ranks(), one.claim().ranks());

    @Override
    public Optional<Allocation> select(
            NodeRequirements requirements, FreeResources resources, BitSet offered, int mostSwitches) {
        List<NodeRequirements.ChunkNodes> chunks = requirements.chunks();
        offered.and(resources.open(false));
        if (chunks.size() == 1 && chunks.get(0).chunk().count() == 1) {
            SlotMatch match = matches.get(0);
            return best(offers(match, SlotRoom.examplesOf(offered, match, resources), resources), match, resources);
        }
        FreeResources left = new FreeResources(resources);
        List<Allocation> slots = new ArrayList<>();
        BitSet used = new BitSet();
        for (int at = 0; at < chunks.size(); at++) {
            Chunk chunk = chunks.get(at).chunk();
            SlotMatch match = matches.get(at);
            int missing = chunk.count();
            for (int node : offers(match, Allocator.both(offered, chunks.get(at).nodes()), left).stream()
                    .sorted(BEST_FIRST)
                    .mapToInt(Offer::node)
                    .distinct()
                    .toArray()) {
                while (missing > 0 && !(chunk.unit() == Chunk.Unit.NODE && used.get(node))) {
                    Optional<Allocation> slot = best(room.offers(match, node, left), match, left);
                    if (slot.isEmpty()) {
                        break;
                    }
                    left.take(slot.get());
                    slots.add(slot.get());
                    used.set(node);
                    missing--;
                }
            }
            if (missing > 0) {
                return Optional.empty();
            }
        }
        return Optional.of(Allocation.sum(slots)).filter(all -> all.nodes().length <= requirements.mostNodes());
    }

    private List<Offer> offers(SlotMatch match, BitSet nodes, FreeResources free) {
        List<Offer> offers = new ArrayList<>();
        nodes.stream().forEach(node -> offers.addAll(room.offers(match, node, free)));
        return offers;
    }

    private static Optional<Allocation> best(List<Offer> offers, SlotMatch match, FreeResources free) {
        return offers.stream().min(BEST_FIRST).map(offer -> SlotRoom.allocation(offer, match.site(), free));
    }
}
