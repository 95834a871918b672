package org.placewright.model.fabric;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Link;
import org.placewright.model.cluster.Recipe;

/** Decides what shape a connected fabric has. */
final class ShapeFinder {
    private ShapeFinder() {}

    /** From the cabling alone. */
    static Shape find(SwitchGraph graph) {
        Optional<Shape> direct = isDirect(graph)
                ? HypercubeFinder.find(graph).or(() -> TorusFinder.find(graph)).or(() -> DragonflyFinder.find(graph))
                : Optional.empty();
        return direct.or(() -> TierFinder.find(graph)).orElseGet(Shape.Irregular::new);
    }

    /** For a fabric of no regular shape as it stands: the hypercube or torus that a few cables would make of it. */
    static Optional<Island> damaged(SwitchGraph graph, List<Link> links, Function<List<Link>, SwitchGraph> rewired) {
        return DamageFinder.guesses(graph, links)
                .flatMap(damage -> {
                    SwitchGraph mended = rewired.apply(damage.mended(links));
                    return HypercubeFinder.find(mended)
                            .or(() -> TorusFinder.find(mended))
                            .map(shape -> new Island(graph, shape, damage))
                            .stream();
                })
                .findFirst();
    }

    /** A recipe settles what cabling cannot: a 4 x 4 torus is also a hypercube, and one spine over two leaves a tree. */
    static Shape generated(SwitchGraph graph, Recipe recipe) {
        if (recipe instanceof Recipe.Torus torus) {
            return new Shape.Torus(
                    torus.size(), IntStream.range(0, graph.size()).toArray());
        }
        if (recipe instanceof Recipe.Dragonfly dragonfly) {
            int size = dragonfly.switchesPerGroup();
            return new Shape.Dragonfly(IntStream.range(0, dragonfly.groups())
                    .mapToObj(group ->
                            IntStream.range(group * size, (group + 1) * size).toArray())
                    .toArray(int[][]::new));
        }
        if (recipe instanceof Recipe.Hypercube) {
            return HypercubeFinder.find(graph).orElseThrow();
        }
        Shape found = find(graph);
        return found instanceof Shape.Tiered tree && tree.kind() == FabricKind.TREE
                ? new Shape.Tiered(FabricKind.FAT_TREE, tree.root(), tree.exact(), tree.blocking())
                : found;
    }

    /** In a direct network, switches that carry nodes are linked to each other. One without any node may be either. */
    private static boolean isDirect(SwitchGraph graph) {
        int[] carrying = IntStream.range(0, graph.size())
                .filter(s -> graph.nodes(s).length > 0)
                .toArray();
        return graph.size() > 2
                && !graph.isDeclared()
                && (carrying.length == 0
                        || graph.size() > 4
                        || Arrays.stream(carrying)
                                .flatMap(s -> Arrays.stream(graph.neighbours(s)))
                                .anyMatch(s -> graph.nodes(s).length > 0));
    }
}
