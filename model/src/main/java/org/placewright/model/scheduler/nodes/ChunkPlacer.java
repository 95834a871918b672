package org.placewright.model.scheduler.nodes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Packing;
import org.placewright.model.placement.PlacementRequest;
import org.placewright.model.placement.Placer;
import org.placewright.model.settings.Placement;

/**
 * Chooses the nodes of one chunk. A plain chunk goes straight to its queue's placer. One that must have certain nodes, lie near
 * others, use a certain number or gather a total of some resource is spread evenly if it can be; failing that it is grown greedily, taking the
 * nearest nodes first, or else the roomiest.
 */
final class ChunkPlacer {
    private final Fabric fabric;
    private final boolean isCompact;
    private final Placer placer;
    private @Nullable Placer compact;

    /** If it is not compact, it takes nodes in name order. */
    ChunkPlacer(Fabric fabric, boolean isCompact) {
        this.fabric = fabric;
        this.isCompact = isCompact;
        placer = Placer.of(isCompact ? Placement.COMPACT : Placement.FIRST_FIT, fabric);
        compact = isCompact ? placer : null;
    }

    /** May change the offered set. The anchors are nodes that the job already has. */
    Optional<Allocation> place(
            Chunk chunk,
            NodeRequirements requirements,
            FreeResources resources,
            BitSet offered,
            BitSet required,
            int[] anchors) {
        ChunkRoom room = new ChunkRoom(resources, chunk, requirements.wholeNodes());
        Attempt attempt = new Attempt(room, room.offer(offered));
        Optional<int[]> nodes =
                required.isEmpty() && anchors.length == 0 ? attempt.freely() : attempt.grown(required, anchors);
        return nodes.map(room::plan);
    }

    private Placer compact() {
        compact = compact != null ? compact : Placer.of(Placement.COMPACT, fabric);
        return compact;
    }

    private final class Attempt {
        private final Chunk chunk;
        private final ChunkRoom room;
        private final PlacementRequest offer;
        private final int total;
        private final int least;
        private final int most;

        Attempt(ChunkRoom room, PlacementRequest offer) {
            this.room = room;
            chunk = room.chunk();
            this.offer = offer;
            total = chunk.packing().totalCount();
            least = chunk.leastNodes();
            // Every node gets at least one unit, and at least one of the total that the job gathers.
            most = Math.min(
                    chunk.packing().mostNodes(),
                    Math.min(
                            total > 0 ? total : Packing.ANY,
                            total > 0 && chunk.unit() == Chunk.Unit.NODE ? Packing.ANY : chunk.count()));
        }

        Optional<int[]> freely() {
            if (least > most) {
                return Optional.empty();
            }
            if (total == 0) {
                Optional<int[]> usual = placer.place(offer);
                Optional<int[]> fewest = usual.isPresent() && usual.get().length > most
                        ? compact().place(offer).filter(nodes -> nodes.length <= most)
                        : usual;
                if (fewest.isEmpty() || fewest.get().length >= least) {
                    return fewest;
                }
            }
            return evenly().or(() -> grown(new BitSet(), new int[0]));
        }

        private Optional<int[]> evenly() {
            int roomiest =
                    offer.nodes().stream().map(offer.capacity()::units).max().orElse(0);
            int mostForTotal = total == 0
                    ? 1
                    : offer.nodes().stream().map(this::freeForTotal).max().orElse(0);
            if (roomiest == 0 || mostForTotal == 0) {
                return Optional.empty();
            }
            int count = Math.max(least, Math.max(share(total, mostForTotal), share(chunk.count(), roomiest)));
            BitSet large = new BitSet();
            offer.nodes().stream()
                    .filter(node -> offer.capacity().units(node) >= share(chunk.count(), count)
                            && freeForTotal(node) >= share(total, count))
                    .forEach(large::set);
            return count > most
                    ? Optional.empty()
                    : placer.place(PlacementRequest.ofWholeNodes(large, offer.cutOff(), count));
        }

        Optional<int[]> grown(BitSet required, int[] anchors) {
            int[] seed = required.stream().toArray();
            if (!Arrays.stream(seed).allMatch(offer.nodes()::get)) {
                return Optional.empty();
            }
            int[] held = IntStream.concat(Arrays.stream(seed), Arrays.stream(anchors))
                    .distinct()
                    .toArray();
            if (held.length == 1
                    && offer.nodes().get(held[0])
                    && take(held, IntStream.empty()).isPresent()) {
                return Optional.of(held);
            }
            if (Arrays.stream(held).anyMatch(offer.cutOff()::get)) {
                return Optional.empty();
            }
            for (Island island : fabric.islands()) {
                if (Arrays.stream(held).allMatch(node -> island.locationOf(node) >= 0)) {
                    List<Integer> candidates = nearestFirst(island, held, required);
                    Optional<int[]> found = Stream.<ToLongFunction<Integer>>of(
                                    node -> 0,
                                    node -> -((long) offer.capacity().units(node) << 16) - freeForTotal(node),
                                    node -> -((long) freeForTotal(node) << 32)
                                            - offer.capacity().units(node))
                            .flatMap(rank -> take(
                                    seed,
                                    candidates.stream()
                                            .sorted(Comparator.comparingLong(rank))
                                            .mapToInt(Integer::intValue))
                                    .stream())
                            .findFirst();
                    if (found.isPresent()) {
                        return found;
                    }
                }
            }
            return Optional.empty();
        }

        private List<Integer> nearestFirst(Island island, int[] held, BitSet required) {
            long[] distance = new long[island.locationCount()];
            if (isCompact) {
                Arrays.stream(held)
                        .map(island::locationOf)
                        .boxed()
                        .collect(Collectors.groupingBy(location -> location, TreeMap::new, Collectors.counting()))
                        .forEach((location, count) ->
                                island.metric().addDistances(distance, location, count.intValue()));
            }
            return Arrays.stream(island.nodes())
                    .filter(node -> offer.nodes().get(node)
                            && !required.get(node)
                            && !offer.cutOff().get(node))
                    .boxed()
                    .sorted(Comparator.comparingLong(node -> distance[island.locationOf(node)]))
                    .toList();
        }

        /** The seed, and as many of the others as it takes. */
        private Optional<int[]> take(int[] seed, IntStream others) {
            int[] order = IntStream.concat(Arrays.stream(seed), others).toArray();
            long units = 0;
            long found = 0;
            for (int count = 1; count <= Math.min(most, order.length); count++) {
                units += offer.capacity().units(order[count - 1]);
                found += freeForTotal(order[count - 1]);
                if (count >= Math.max(least, seed.length) && units >= chunk.count() && found >= total) {
                    return Optional.of(Arrays.stream(order, 0, count).sorted().toArray());
                }
            }
            return Optional.empty();
        }

        private int freeForTotal(int node) {
            return room.freeForTotal(node);
        }
    }

    private static int share(int total, int parts) {
        return (int) (((long) total + parts - 1) / parts);
    }
}
