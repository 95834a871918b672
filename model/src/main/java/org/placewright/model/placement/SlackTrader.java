package org.placewright.model.placement;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.placewright.model.fabric.Island;

/**
 * Improves a choice among nodes of unequal room. The slack is what the chosen nodes hold beyond the job. It is spent on
 * swapping a node for a smaller one that is nearer to the rest, or as near and a tighter fit. The number of nodes never
 * changes. Costs the square of the spots in use, and is skipped for jobs spread over very many.
 */
final class SlackTrader {
    private static final int MAX_SPOTS = 64;

    private final Island island;
    private final BitSet offered;
    private final Offer offer;

    SlackTrader(Island island, BitSet offered, Offer offer) {
        this.island = island;
        this.offered = offered;
        this.offer = offer;
    }

    /** So many nodes at one spot that hold the job, at the spot with least room; null if there is no such spot. */
    int @Nullable [] withinOneSpot(int count) {
        int[] best = null;
        long leastRoom = Long.MAX_VALUE;
        for (int spot = 0; spot < island.spotCount(); spot++) {
            if (island.nodesAt(spot).length < count) {
                continue;
            }
            long room = room(island.nodesAt(spot));
            if (room >= offer.units() && room < leastRoom) {
                int[] roomiest = Arrays.stream(island.nodesAt(spot))
                        .filter(offered::get)
                        .boxed()
                        .sorted(Comparator.comparingInt(node -> -offer.room().units(node)))
                        .limit(count)
                        .mapToInt(Integer::intValue)
                        .toArray();
                if (room(roomiest) >= offer.units()) {
                    best = roomiest;
                    leastRoom = room;
                }
            }
        }
        return best == null ? null : improve(best);
    }

    int[] improve(int[] start) {
        int[] nodes = start.clone();
        int[] spots = Arrays.stream(nodes).map(island::spotOf).distinct().toArray();
        if (spots.length <= MAX_SPOTS) {
            int swaps = 0;
            while (swaps < MAX_SPOTS && swapOne(nodes, spots)) {
                swaps++;
            }
        }
        Arrays.sort(nodes);
        return nodes;
    }

    private boolean swapOne(int[] nodes, int[] spots) {
        long slack = room(nodes) - offer.units();
        BitSet chosen = new BitSet();
        Arrays.stream(nodes).forEach(chosen::set);
        int[] count = Arrays.stream(spots)
                .map(spot -> (int)
                        Arrays.stream(island.nodesAt(spot)).filter(chosen::get).count())
                .toArray();
        long[] distance = new long[spots.length];
        for (int a = 0; a < spots.length; a++) {
            for (int b = 0; b < spots.length; b++) {
                distance[a] += (long) count[b] * island.metric().hops(spots[a], spots[b]);
            }
        }
        long bestSaving = 0;
        int leaving = -1;
        int joining = -1;
        for (int a = 0; a < spots.length; a++) {
            int smallest = smallest(spots[a], chosen::get);
            for (int b = 0; b < spots.length && smallest >= 0; b++) {
                long hopsSaved = distance[a] - distance[b] + island.metric().hops(spots[a], spots[b]);
                long needed = offer.room().units(smallest) - slack;
                int other = hopsSaved < 0
                        ? -1
                        : smallest(
                                spots[b],
                                node -> !chosen.get(node) && offer.room().units(node) >= needed);
                long saving = other < 0
                        ? 0
                        : (hopsSaved << 20)
                                + offer.room().units(smallest)
                                - offer.room().units(other);
                if (saving > bestSaving) {
                    bestSaving = saving;
                    leaving = smallest;
                    joining = other;
                }
            }
        }
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = nodes[i] == leaving ? joining : nodes[i];
        }
        return leaving >= 0;
    }

    private int smallest(int spot, IntPredicate test) {
        int best = -1;
        for (int node : island.nodesAt(spot)) {
            if (offered.get(node)
                    && test.test(node)
                    && (best < 0 || offer.room().units(node) < offer.room().units(best))) {
                best = node;
            }
        }
        return best;
    }

    private long room(int[] nodes) {
        long room = 0;
        for (int node : nodes) {
            room += offered.get(node) ? offer.room().units(node) : 0;
        }
        return room;
    }
}
