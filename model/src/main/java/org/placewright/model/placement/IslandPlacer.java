package org.placewright.model.placement;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.placewright.model.fabric.Island;
import org.placewright.model.node.NodeSet;

/**
 * Compact placement on one island. The roomiest nodes give the fewest nodes k. If any k of the nodes above some size
 * would do, they are interchangeable and a {@link Spreader} chooses among them. Otherwise the roomiest are required and
 * the spreader chooses the rest; {@link SlackTrader} then spends what room is left over.
 */
final class IslandPlacer {
    record Choice(int[] nodes, Island island, int offered) {
        boolean isBetterThan(Choice other) {
            if (nodes.length != other.nodes.length) {
                return nodes.length < other.nodes.length;
            }
            int hops = Long.compare(island.pairwiseHops(nodes), other.island.pairwiseHops(other.nodes));
            return hops != 0 ? hops < 0 : offered < other.offered;
        }
    }

    private final Island island;
    private final BitSet members;
    private final SpotCounter counter;
    private final Spreader spreader;

    IslandPlacer(Island island) {
        this.island = island;
        members = NodeSet.of(island.nodes()).toBitSet();
        counter = new SpotCounter(island);
        spreader = Spreader.of(island);
    }

    @Nullable
    Choice choose(BitSet offered, Offer offer) {
        if (offer.room().isUniform()) {
            return spread(new BitSet(), offered, offer.units(), offer.room());
        }
        RoomiestNodes roomiest = new RoomiestNodes(members, offered, offer);
        if (!roomiest.suffice()) {
            return null;
        }
        int count = roomiest.fewest();
        if (count == 1) {
            return spread(new BitSet(), roomiest.tightestSingles(), 1, offer.room());
        }
        SlackTrader trader = new SlackTrader(island, offered, offer);
        int[] nodes = roomiest.areEqual() ? null : trader.withinOneSpot(count);
        if (nodes == null) {
            Choice choice =
                    Objects.requireNonNull(spread(roomiest.required(), roomiest.eligible(), count, offer.room()));
            if (roomiest.areEqual()) {
                return choice;
            }
            nodes = trader.improve(choice.nodes());
        }
        return new Choice(nodes, island, roomiest.size());
    }

    private @Nullable Choice spread(BitSet required, BitSet eligible, int count, Offer.Room room) {
        int[] most = counter.count(eligible);
        int offered = Spreader.sum(most);
        if (offered < count) {
            return null;
        }
        int[] take = offered == count
                ? most
                : spreader.spread(required.isEmpty() ? new int[most.length] : counter.count(required), most, count);
        int[] nodes = new int[count];
        int filled = 0;
        for (int spot = 0; spot < take.length; spot++) {
            if (take[spot] > 0) {
                System.arraycopy(preferred(spot, most[spot], required, eligible, room), 0, nodes, filled, take[spot]);
                filled += take[spot];
            }
        }
        Arrays.sort(nodes);
        return new Choice(nodes, island, offered);
    }

    /** A spot's eligible nodes: the required ones, then the tightest fits, then by name. */
    private int[] preferred(int spot, int size, BitSet required, BitSet eligible, Offer.Room room) {
        long[] ranked = new long[size];
        int found = 0;
        for (int node : island.nodesAt(spot)) {
            if (eligible.get(node)) {
                ranked[found++] = (required.get(node) ? 0L : room.spareCores(node) + 1L) << 32 | node;
            }
        }
        Arrays.sort(ranked);
        int[] nodes = new int[size];
        for (int i = 0; i < size; i++) {
            nodes[i] = (int) ranked[i];
        }
        return nodes;
    }
}
