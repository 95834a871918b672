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
    /** The placement, and every node that other jobs must stay off so that it is isolated. */
    public record Isolated<T>(T placed, int[] nodes) {}

    private final Fabric fabric;
    private final Map<Island, BisectionTree> cubes = new LinkedHashMap<>();

    public Isolation(Fabric fabric) {
        this.fabric = fabric;
        fabric.islands().stream()
                .filter(island -> island.shape() instanceof Shape.Hypercube
                        && island.locationCount() == island.graph().size())
                .forEach(island -> BisectionTree.of(island).ifPresent(subcube -> cubes.put(island, subcube)));
    }

    /** The placer is given the nodes that it may use. */
    public <T> Optional<Isolated<T>> choose(
            BitSet idle, Function<BitSet, Optional<T>> placer, Function<T, int[]> nodesOf) {
        Optional<T> unrestricted = placer.apply((BitSet) idle.clone());
        if (unrestricted.isEmpty() || usesNoLink(nodesOf.apply(unrestricted.get()))) {
            return unrestricted.map(placed -> new Isolated<>(placed, nodesOf.apply(placed)));
        }
        for (Map.Entry<Island, BisectionTree> cube : cubes.entrySet()) {
            List<BisectionTree> parts = new ArrayList<>();
            collectIdle(cube.getKey(), cube.getValue(), idle, parts);
            parts.sort(Comparator.comparingInt(part -> part.locations().length));
            for (BisectionTree part : parts) {
                Optional<Isolated<T>> isolated = smallest(cube.getKey(), part, placer);
                if (isolated.isPresent()) {
                    return isolated;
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
                .map(placed -> new Isolated<>(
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
                                        .allMatch(node -> island.locationOf(node) == island.locationOf(nodes[0])));
    }

    private IntStream onTheSameSwitch(int node) {
        return IntStream.of(fabric.islandsOf(node))
                .mapToObj(fabric.islands()::get)
                .flatMapToInt(island -> IntStream.of(island.nodesAt(island.locationOf(node))));
    }

    private static void collectIdle(Island island, BisectionTree subcube, BitSet idle, List<BisectionTree> found) {
        if (nodes(island, subcube).allMatch(idle::get)) {
            found.add(subcube);
        } else {
            subcube.halves().forEach(half -> collectIdle(island, half, idle, found));
        }
    }

    private static <T> Optional<Isolated<T>> smallest(
            Island island, BisectionTree subcube, Function<BitSet, Optional<T>> placer) {
        return placer.apply(NodeSet.of(nodes(island, subcube)).toBitSet())
                .map(placed -> subcube.halves().stream()
                        .flatMap(half -> smallest(island, half, placer).stream())
                        .findFirst()
                        .orElseGet(() ->
                                new Isolated<>(placed, nodes(island, subcube).toArray())));
    }

    private static IntStream nodes(Island island, BisectionTree subcube) {
        return IntStream.of(subcube.locations()).flatMap(location -> IntStream.of(island.nodesAt(location)));
    }
}
