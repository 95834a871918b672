package org.placewright.model.scheduler.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Packing;
import org.placewright.model.node.NodeSet;

/** Settles a job's size, its blocks and its number of switches, and leaves the choice of nodes for each chunk to a {@link Placer}. */
public final class PlacerSelector implements NodeSelector {
    private final Fabric fabric;
    private final ChunkPlacer placer;
    private final MultiChunkPlacer several;
    private final List<BitSet> blocks;
    private final List<int[]> leaves;

    private PlacerSelector(Cluster cluster, Fabric fabric, boolean isCompact) {
        this.fabric = fabric;
        placer = new ChunkPlacer(fabric, isCompact);
        several = new MultiChunkPlacer(fabric, placer);
        blocks = cluster.smallestDisjoint(cluster.setsWithKey(PlacementSet.BLOCK_KEY)).stream()
                .map(block -> cluster.members(block).toBitSet())
                .toList();
        leaves = fabric.islands().stream().flatMap(Island::leaves).toList();
    }

    public static NodeSelector compact(Cluster cluster, Fabric fabric) {
        return new PlacerSelector(cluster, fabric, true);
    }

    public static NodeSelector firstFit(Cluster cluster, Fabric fabric) {
        return new PlacerSelector(cluster, fabric, false);
    }

    /** If the usual choice is on too many leaves, the roomiest few of each island are tried. */
    @Override
    public Optional<Allocation> select(
            NodeRequirements requirements, FreeResources resources, BitSet offered, int mostSwitches) {
        if (mostSwitches == Packing.ANY) {
            return place(requirements, resources, offered);
        }
        Predicate<Allocation> few = allocation -> leaves.stream()
                        .filter(leaf -> Arrays.stream(leaf)
                                .anyMatch(node -> Arrays.binarySearch(allocation.nodes(), node) >= 0))
                        .count()
                <= mostSwitches;
        Optional<Allocation> usual = place(requirements, resources, (BitSet) offered.clone());
        if (usual.isEmpty() || few.test(usual.get())) {
            return usual;
        }
        Chunk chunk = requirements.chunks().get(0).chunk();
        ToLongFunction<int[]> room = leaf -> Arrays.stream(leaf)
                .filter(offered::get)
                .mapToLong(node -> requirements.required().get(node)
                        ? Integer.MAX_VALUE
                        : resources.units(node, chunk, requirements.wholeNodes()))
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
                    return place(requirements, resources, Allocator.both(offered, roomiest)).stream();
                })
                .findFirst();
    }

    /** May change the offered set. */
    private Optional<Allocation> place(NodeRequirements requirements, FreeResources resources, BitSet offered) {
        if (requirements.chunks().size() > 1) {
            return several.place(requirements, resources, offered);
        }
        Chunk chunk = requirements.chunks().get(0).chunk();
        if (requirements.segment() > 0) {
            return inSegments(requirements, chunk, resources, offered);
        }
        if (!chunk.isElastic()) {
            return placer.place(chunk, requirements, resources, offered, requirements.required(), new int[0]);
        }
        Optional<Allocation> largest = Optional.empty();
        int least = chunk.count();
        int most = Math.min(chunk.packing().mostNodes(), offered.cardinality());
        while (least <= most) {
            int size = largest.isEmpty() ? least : (least + most + 1) / 2;
            Optional<Allocation> allocation = placer.place(
                    chunk.resized(size),
                    requirements,
                    resources,
                    (BitSet) offered.clone(),
                    requirements.required(),
                    new int[0]);
            largest = allocation.isPresent() ? allocation : largest;
            least = allocation.isPresent() ? size + 1 : least;
            most = allocation.isPresent() ? most : size - 1;
        }
        return largest;
    }

    /** The tightest block that holds all the segments that are left, or else the roomiest, in turn. */
    private Optional<Allocation> inSegments(
            NodeRequirements requirements, Chunk chunk, FreeResources resources, BitSet offered) {
        BitSet usable = new ChunkRoom(resources, chunk, requirements.wholeNodes())
                .offer(offered)
                .nodes();
        usable.andNot(chunk.count() > 1 ? resources.cutOff() : new BitSet());
        for (Island island : fabric.islands()) {
            BitSet connected = Allocator.both(usable, NodeSet.of(island.nodes()).toBitSet());
            List<BitSet> open = new ArrayList<>(blocks.stream()
                    .map(block -> Allocator.both(block, connected))
                    .filter(block -> block.cardinality() >= requirements.segment())
                    .sorted(Comparator.comparingInt(BitSet::cardinality))
                    .toList());
            List<Allocation> parts = new ArrayList<>();
            int missing = chunk.count();
            while (missing > 0 && !open.isEmpty()) {
                int wanted = missing;
                BitSet block = open.stream()
                        .filter(one -> one.intersects(requirements.required()))
                        .findFirst()
                        .or(() -> open.stream()
                                .filter(one -> one.cardinality() >= wanted)
                                .findFirst())
                        .orElse(open.get(open.size() - 1));
                open.remove(block);
                int size = Math.min(missing, block.cardinality() / requirements.segment() * requirements.segment());
                placer.place(
                                chunk.resized(size),
                                requirements,
                                resources,
                                (BitSet) block.clone(),
                                Allocator.both(block, requirements.required()),
                                new int[0])
                        .ifPresent(parts::add);
                missing -= size;
            }
            Allocation allocation = Allocation.sum(parts);
            if (allocation.nodes().length == chunk.count()
                    && NodeSet.of(allocation.nodes()).containsAll(NodeSet.of(requirements.required().stream()))) {
                return Optional.of(allocation);
            }
        }
        return Optional.empty();
    }
}
