package org.placewright.model.placement;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Shape;
import org.placewright.model.node.NodeSet;

/**
 * Finds a part of the fabric that a job can have to itself. On a hypercube that is the smallest idle subcube of the first
 * dimensions that holds it, which no outside route crosses under dimension order; it is cut from the smallest idle one, to keep
 * large ones whole. Elsewhere it is idle switches. Costs a pass over the nodes, and a placement for each dimension.
 */
public final class Isolation {
    /** What was placed, and every node that must be kept from other jobs for it. */
    public record Kept<T>(T placed, int[] nodes) {}

    private final Fabric fabric;
    private final Map<Island, Nest> cubes = new LinkedHashMap<>();

    public Isolation(Fabric fabric) {
        this.fabric = fabric;
        fabric.islands().stream()
                .filter(island -> island.shape() instanceof Shape.Hypercube
                        && island.spotCount() == island.graph().size())
                .forEach(island -> Nest.of(island).ifPresent(nest -> cubes.put(island, nest)));
    }

    /** The placer is given the nodes that it may use. */
    public <T> Optional<Kept<T>> choose(BitSet idle, Function<BitSet, Optional<T>> placer, Function<T, int[]> nodesOf) {
        Optional<T> usual = placer.apply((BitSet) idle.clone());
        if (usual.isEmpty() || usesNoLink(nodesOf.apply(usual.get()))) {
            return usual.map(placed -> new Kept<>(placed, nodesOf.apply(placed)));
        }
        for (Map.Entry<Island, Nest> cube : cubes.entrySet()) {
            List<Nest> parts = new ArrayList<>();
            collectIdle(cube.getKey(), cube.getValue(), idle, parts);
            parts.sort(Comparator.comparingInt(part -> part.spots().length));
            for (Nest part : parts) {
                Optional<Kept<T>> kept = smallest(cube.getKey(), part, placer);
                if (kept.isPresent()) {
                    return kept;
                }
            }
        }
        BitSet onIdleSwitches = new BitSet();
        fabric.islands().stream()
                .filter(island -> !cubes.containsKey(island))
                .flatMap(Island::leaves)
                .filter(nodes -> IntStream.of(nodes).allMatch(idle::get))
                .flatMapToInt(IntStream::of)
                .forEach(onIdleSwitches::set);
        return placer.apply(onIdleSwitches)
                .map(placed -> new Kept<>(
                        placed,
                        IntStream.of(nodesOf.apply(placed))
                                .flatMap(this::onTheSameSwitch)
                                .filter(idle::get)
                                .distinct()
                                .toArray()));
    }

    /** A job on one corner of a hypercube, or on no fabric, has no link to share. */
    private boolean usesNoLink(int[] nodes) {
        return !fabric.hasSwitches()
                || IntStream.of(fabric.islandsOf(nodes[0]))
                        .mapToObj(fabric.islands()::get)
                        .allMatch(island -> cubes.containsKey(island)
                                && IntStream.of(nodes)
                                        .allMatch(node -> island.spotOf(node) == island.spotOf(nodes[0])));
    }

    private IntStream onTheSameSwitch(int node) {
        return IntStream.of(fabric.islandsOf(node))
                .mapToObj(fabric.islands()::get)
                .flatMapToInt(island -> IntStream.of(island.nodesAt(island.spotOf(node))));
    }

    private static void collectIdle(Island island, Nest nest, BitSet idle, List<Nest> found) {
        if (nodes(island, nest).allMatch(idle::get)) {
            found.add(nest);
        } else {
            nest.halves().forEach(half -> collectIdle(island, half, idle, found));
        }
    }

    private static <T> Optional<Kept<T>> smallest(Island island, Nest nest, Function<BitSet, Optional<T>> placer) {
        return placer.apply(NodeSet.of(nodes(island, nest)).toBitSet())
                .map(placed -> nest.halves().stream()
                        .flatMap(half -> smallest(island, half, placer).stream())
                        .findFirst()
                        .orElseGet(() -> new Kept<>(placed, nodes(island, nest).toArray())));
    }

    private static IntStream nodes(Island island, Nest nest) {
        return IntStream.of(nest.spots()).flatMap(spot -> IntStream.of(island.nodesAt(spot)));
    }
}
