package org.placewright.model.fabric;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.node.NodeTable;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Switch;

/** Decides what shape one connected fabric has, and by which cables it falls short of it. */
final class ShapeFinder {
    private final List<Switch> switches;
    private final List<Link> links;
    private final NodeTable nodes;
    private final SwitchGraph graph;

    ShapeFinder(List<Switch> switches, List<Link> links, NodeTable nodes) {
        this.switches = switches;
        this.links = links;
        this.nodes = nodes;
        graph = new SwitchGraph(switches, links, nodes);
    }

    /** From the cabling alone. A shape that fits exactly comes before one that fits with a few faults. */
    Island find() {
        boolean direct = isDirect();
        return Optional.of(graph)
                .filter(any -> direct)
                .flatMap(ShapeFinder::cubeOrTorus)
                .map(shape -> new Island(graph, shape, Faults.ofThinBundles(graph, links)))
                .orElseGet(() -> findAnother(direct ? dragonfly() : Optional.empty()));
    }

    private Island findAnother(Optional<Island> dragonfly) {
        return dragonfly
                .filter(island -> island.damage().isNone())
                .or(this::tiered)
                .or(this::damagedCubeOrTorus)
                .or(() -> dragonfly)
                .orElseGet(() -> new Island(graph, new Shape.Irregular(), Damage.NONE));
    }

    /** A recipe settles what cabling cannot: a 4 x 4 torus is also a hypercube, and one spine over two leaves a tree. */
    Island generated(FabricSpec recipe) {
        return new Island(graph, shapeOf(recipe), Damage.NONE);
    }

    private Shape shapeOf(FabricSpec recipe) {
        if (recipe instanceof FabricSpec.Torus torus) {
            return new Shape.Torus(
                    torus.size(), IntStream.range(0, graph.size()).toArray());
        }
        if (recipe instanceof FabricSpec.Dragonfly dragonfly) {
            int size = dragonfly.switchesPerGroup();
            return new Shape.Dragonfly(IntStream.range(0, dragonfly.groups())
                    .mapToObj(group ->
                            IntStream.range(group * size, (group + 1) * size).toArray())
                    .toArray(int[][]::new));
        }
        if (recipe instanceof FabricSpec.Hypercube) {
            return HypercubeFinder.find(graph).orElseThrow();
        }
        Shape.Tiered tree = TierFinder.find(graph).orElseThrow();
        return tree.kind() == FabricKind.TREE
                ? new Shape.Tiered(FabricKind.FAT_TREE, tree.root(), tree.exact(), tree.tiers())
                : tree;
    }

    private static Optional<Shape> cubeOrTorus(SwitchGraph graph) {
        return HypercubeFinder.find(graph).or(() -> TorusFinder.find(graph));
    }

    private Optional<Island> damagedCubeOrTorus() {
        return DamageFinder.guesses(graph, links)
                .flatMap(damage -> cubeOrTorus(mended(damage)).map(shape -> new Island(graph, shape, damage)).stream())
                .findFirst();
    }

    private Optional<Island> dragonfly() {
        return DragonflyFinder.groups(graph)
                .flatMap(groups -> DragonflyDamage.of(graph, groups, links)
                        .map(damage -> new Island(graph, new Shape.Dragonfly(groups), damage)));
    }

    /** A stray cable would merge two pods, so the branches are those of the mended fabric. */
    private Optional<Island> tiered() {
        return TierFinder.find(graph).map(found -> {
            Damage damage = found.kind() == FabricKind.FAT_TREE && !graph.isDeclared()
                    ? TierDamage.of(graph, found.tiers(), links)
                    : Damage.NONE;
            if (damage.stray().isEmpty()) {
                return new Island(graph, found, damage);
            }
            // A cable by which alone something hangs on is no stray.
            return Optional.of(mended(damage))
                    .filter(whole -> IntStream.of(whole.distancesFrom(0)).allMatch(hops -> hops >= 0))
                    .flatMap(TierFinder::find)
                    .map(whole -> new Island(
                            graph, new Shape.Tiered(found.kind(), whole.root(), false, found.tiers()), damage))
                    .orElseGet(() -> new Island(graph, found, new Damage(damage.missing(), List.of())));
        });
    }

    private SwitchGraph mended(Damage damage) {
        return new SwitchGraph(switches, damage.mended(links), nodes);
    }

    /** In a direct network, switches that carry nodes are linked to each other. One without any node may be either. */
    private boolean isDirect() {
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
