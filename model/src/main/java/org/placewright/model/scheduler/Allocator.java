package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.cluster.Placement;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Packing;
import org.placewright.model.placement.Isolation;

/** Turns a footprint into a grant on a pool: it chooses the region and the size, and leaves the nodes to the chunks' placers. */
final class Allocator {
    private record Load(Region region, long freeCores, long freeMemoryMiB) {
        static Load of(Region region, Pool pool) {
            long cores = 0;
            long memory = 0;
            for (int node : region.nodes().toArray()) {
                cores += pool.freeCores(node);
                memory += pool.freeMemoryMiB(node);
            }
            return new Load(region, cores, memory);
        }
    }

    private final Fabric fabric;
    private final ChunkPlacer chunks;
    private final SeveralChunks several;
    private final List<BitSet> blocks;
    private final List<int[]> leaves;
    private @Nullable Isolation isolation;

    Allocator(Cluster cluster, Fabric fabric) {
        this.fabric = fabric;
        chunks = new ChunkPlacer(fabric);
        several = new SeveralChunks(fabric, chunks);
        blocks = cluster.smallestApart(cluster.setsWithKey(PlacementSet.BLOCK_KEY)).stream()
                .map(block -> cluster.members(block).toBitSet())
                .toList();
        leaves = fabric.islands().stream().flatMap(Island::leaves).toList();
    }

    /** For a start at this time, which decides whether it still holds out for a good place. */
    Optional<Grant> allocate(Demand demand, Pool pool, BitSet avoided, long start) {
        Patience patience = start < demand.patience().until() ? demand.patience() : Patience.NONE;
        return fit(demand.footprint(), pool, avoided, patience.mostSwitches())
                .filter(grant -> Double.isInfinite(patience.mostHops()) || hops(grant) <= patience.mostHops());
    }

    double hops(Grant grant) {
        return fabric.meanHops(grant.working()).orElseThrow();
    }

    Optional<Grant> fit(Footprint footprint, Pool pool, BitSet avoided, int mostSwitches) {
        if (footprint.cores() > pool.freeCores()) {
            return Optional.empty();
        }
        BitSet offered = (BitSet) footprint.nodes().clone();
        offered.andNot(avoided);
        Function<BitSet, Optional<Grant>> within = nodes -> footprint.placement() == Placement.ISOLATED
                ? isolated(footprint, pool, nodes, mostSwitches)
                : onFewSwitches(footprint, pool, nodes, mostSwitches);
        Optional<Grant> preferred = inOneOf(footprint.preferred(), footprint, pool, offered, within);
        if (preferred.isPresent()) {
            return preferred;
        }
        return footprint.regions().isEmpty()
                ? within.apply(offered)
                : inOneOf(footprint.regions(), footprint, pool, offered, within);
    }

    private Optional<Grant> isolated(Footprint footprint, Pool pool, BitSet offered, int mostSwitches) {
        isolation = isolation != null ? isolation : new Isolation(fabric);
        return isolation
                .choose(
                        pool.open(true),
                        nodes -> onFewSwitches(footprint, pool, both(nodes, offered), mostSwitches),
                        Grant::nodes)
                .map(kept -> kept.placed().keeping(kept.nodes(), pool::freeCores));
    }

    /** The smallest region first, and among equals the fullest. */
    private static Optional<Grant> inOneOf(
            List<Region> regions,
            Footprint footprint,
            Pool pool,
            BitSet offered,
            Function<BitSet, Optional<Grant>> within) {
        int from = 0;
        while (from < regions.size()) {
            int to = from + 1;
            while (to < regions.size() && Region.SMALLEST_FIRST.compare(regions.get(from), regions.get(to)) == 0) {
                to++;
            }
            List<Load> loads = regions.subList(from, to).stream()
                    .filter(region -> region.cores() >= footprint.cores())
                    .map(region -> Load.of(region, pool))
                    .filter(load -> load.freeCores() >= footprint.cores())
                    .sorted(Comparator.comparingLong(Load::freeCores).thenComparingLong(Load::freeMemoryMiB))
                    .toList();
            for (Load load : loads) {
                Optional<Grant> grant =
                        within.apply(both(offered, load.region().nodes().toBitSet()));
                if (grant.isPresent()) {
                    return grant;
                }
            }
            from = to;
        }
        return Optional.empty();
    }

    /** If the usual choice is on too many leaves, the roomiest few of each island are tried. */
    private Optional<Grant> onFewSwitches(Footprint footprint, Pool pool, BitSet offered, int mostSwitches) {
        if (mostSwitches == Packing.ANY) {
            return place(footprint, pool, offered);
        }
        Predicate<Grant> few = grant -> leaves.stream()
                        .filter(leaf ->
                                Arrays.stream(leaf).anyMatch(node -> Arrays.binarySearch(grant.nodes(), node) >= 0))
                        .count()
                <= mostSwitches;
        Optional<Grant> usual = place(footprint, pool, (BitSet) offered.clone());
        if (usual.isEmpty() || few.test(usual.get())) {
            return usual;
        }
        Chunk chunk = footprint.needs().get(0).chunk();
        ToLongFunction<int[]> room = leaf -> Arrays.stream(leaf)
                .filter(offered::get)
                .mapToLong(node -> footprint.required().get(node)
                        ? Integer.MAX_VALUE
                        : pool.units(node, chunk, footprint.wholeNodes()))
                .sum();
        return fabric.islands().stream()
                .flatMap(island -> {
                    BitSet roomiest = NodeSet.of(island.leaves()
                                    .map(leaf -> Map.entry(leaf, room.applyAsLong(leaf)))
                                    .sorted(Map.Entry.<int[], Long>comparingByValue()
                                            .reversed())
                                    .limit(mostSwitches)
                                    .flatMapToInt(leaf -> Arrays.stream(leaf.getKey())))
                            .toBitSet();
                    return place(footprint, pool, both(offered, roomiest)).stream();
                })
                .findFirst();
    }

    /** May change the offered set. */
    private Optional<Grant> place(Footprint footprint, Pool pool, BitSet offered) {
        if (footprint.needs().size() > 1) {
            return several.place(footprint, pool, offered);
        }
        Chunk chunk = footprint.needs().get(0).chunk();
        if (footprint.segment() > 0) {
            return inSegments(footprint, chunk, pool, offered);
        }
        if (!chunk.isElastic()) {
            return chunks.place(chunk, footprint, pool, offered, footprint.required(), new int[0]);
        }
        Optional<Grant> largest = Optional.empty();
        int least = chunk.count();
        int most = Math.min(chunk.packing().mostNodes(), offered.cardinality());
        while (least <= most) {
            int size = largest.isEmpty() ? least : (least + most + 1) / 2;
            Optional<Grant> grant = chunks.place(
                    chunk.resized(size), footprint, pool, (BitSet) offered.clone(), footprint.required(), new int[0]);
            largest = grant.isPresent() ? grant : largest;
            least = grant.isPresent() ? size + 1 : least;
            most = grant.isPresent() ? most : size - 1;
        }
        return largest;
    }

    /** The tightest block that holds all the segments that are left, or else the roomiest, in turn. */
    private Optional<Grant> inSegments(Footprint footprint, Chunk chunk, Pool pool, BitSet offered) {
        BitSet usable = pool.offer(chunk, footprint.wholeNodes(), offered).nodes();
        usable.andNot(chunk.count() > 1 ? pool.cutOff() : new BitSet());
        for (Island island : fabric.islands()) {
            BitSet connected = both(usable, NodeSet.of(island.nodes()).toBitSet());
            List<BitSet> open = new ArrayList<>(blocks.stream()
                    .map(block -> both(block, connected))
                    .filter(block -> block.cardinality() >= footprint.segment())
                    .sorted(Comparator.comparingInt(BitSet::cardinality))
                    .toList());
            List<Grant> parts = new ArrayList<>();
            int missing = chunk.count();
            while (missing > 0 && !open.isEmpty()) {
                int wanted = missing;
                BitSet block = open.stream()
                        .filter(one -> one.intersects(footprint.required()))
                        .findFirst()
                        .or(() -> open.stream()
                                .filter(one -> one.cardinality() >= wanted)
                                .findFirst())
                        .orElse(open.get(open.size() - 1));
                open.remove(block);
                int size = Math.min(missing, block.cardinality() / footprint.segment() * footprint.segment());
                chunks.place(
                                chunk.resized(size),
                                footprint,
                                pool,
                                (BitSet) block.clone(),
                                both(block, footprint.required()),
                                new int[0])
                        .ifPresent(parts::add);
                missing -= size;
            }
            Grant grant = Grant.sum(parts);
            if (grant.nodes().length == chunk.count()
                    && NodeSet.of(grant.nodes()).containsAll(NodeSet.of(footprint.required().stream()))) {
                return Optional.of(grant);
            }
        }
        return Optional.empty();
    }

    static BitSet both(BitSet one, BitSet other) {
        BitSet common = (BitSet) one.clone();
        common.and(other);
        return common;
    }
}
