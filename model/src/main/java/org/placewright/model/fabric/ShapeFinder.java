package org.placewright.model.fabric;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    private final Rails rails;

    ShapeFinder(List<Switch> switches, List<Link> links, NodeTable nodes) {
        this.switches = switches;
        this.links = links;
        this.nodes = nodes;
        graph = new SwitchGraph(switches, links, nodes);
        rails = RailFinder.of(graph);
    }

    /** From the cabling alone. It is the shape that the fewest faults explain. */
    Island find() {
        boolean direct = isDirect();
        return Optional.of(graph)
                .filter(any -> direct)
                .flatMap(ShapeFinder::cubeOrTorus)
                .map(shape -> new Island(graph, shape, FaultCollector.ofIncompleteBundles(graph, links)))
                .orElseGet(() -> findOtherShape(direct ? dragonfly() : Optional.empty()));
    }

    private Island findOtherShape(Optional<Island> dragonfly) {
        Optional<Island> withStrays = withoutStrayCables();
        return withStrays
                .filter(island -> hasSpines())
                .or(() -> dragonfly.filter(island -> island.faults().isEmpty()))
                .or(() -> withStrays
                        .or(this::tiered)
                        .or(this::faultyCubeOrTorus)
                        .map(island -> fewerFaults(island, dragonfly)))
                .or(() -> dragonfly)
                .orElseGet(() -> new Island(graph, new Shape.Irregular(), CablingFaults.NONE));
    }

    /** Spines and stray cables can pass for a dragonfly's groups, but a dragonfly has nodes on nearly every switch. */
    private boolean hasSpines() {
        long empty = IntStream.range(0, graph.size())
                .filter(s -> graph.nodes(s).length == 0)
                .count();
        return empty < graph.size() && empty > CablingFaults.MAX_FAULTY_SHARE * graph.size();
    }

    private static Island fewerFaults(Island first, Optional<Island> other) {
        return other.filter(island -> island.faults().count() < first.faults().count())
                .orElse(first);
    }

    private Optional<Island> withoutStrayCables() {
        List<Link> stray = StrayCables.of(graph, links);
        if (stray.isEmpty()) {
            return Optional.empty();
        }
        ShapeFinder rest = new ShapeFinder(switches, new CablingFaults(List.of(), stray).repaired(links), nodes);
        return Optional.of(rest)
                .filter(finder -> isConnected(finder.graph))
                .flatMap(ShapeFinder::tiered)
                .map(island -> {
                    Shape.Tiered shape = (Shape.Tiered) island.shape();
                    return new Island(
                            graph,
                            shape.inexact(shape.root()),
                            new CablingFaults(
                                    island.faults().missing(),
                                    Stream.concat(stray.stream(), island.faults().misplaced().stream())
                                            .toList()));
                });
    }

    private static boolean isConnected(SwitchGraph graph) {
        return IntStream.of(graph.distancesFrom(0)).allMatch(hops -> hops >= 0);
    }

    /**
     * A generator's spec settles what cabling cannot: a 4 x 4 torus is also a hypercube, and one spine over two leaves
     * a tree.
     */
    Island generated(FabricSpec fabricSpec) {
        return new Island(graph, shapeOf(fabricSpec), CablingFaults.NONE);
    }

    private Shape shapeOf(FabricSpec fabricSpec) {
        if (fabricSpec instanceof FabricSpec.Torus torus) {
            return new Shape.Torus(
                    torus.size(), IntStream.range(0, graph.size()).toArray());
        }
        if (fabricSpec instanceof FabricSpec.Dragonfly dragonfly) {
            int size = dragonfly.switchesPerGroup();
            return new Shape.Dragonfly(IntStream.range(0, dragonfly.groups())
                    .mapToObj(group ->
                            IntStream.range(group * size, (group + 1) * size).toArray())
                    .toArray(int[][]::new));
        }
        if (fabricSpec instanceof FabricSpec.Hypercube) {
            return HypercubeFinder.find(graph).orElseThrow();
        }
        Shape.Tiered tree = TierFinder.find(graph, rails).orElseThrow();
        return tree.kind() == FabricKind.TREE ? tree.with(FabricKind.FAT_TREE) : tree;
    }

    private static Optional<Shape> cubeOrTorus(SwitchGraph graph) {
        return HypercubeFinder.find(graph).or(() -> TorusFinder.find(graph));
    }

    private Optional<Island> faultyCubeOrTorus() {
        return CubeOrTorusFaultFinder.guesses(graph, links)
                .flatMap(
                        faults -> cubeOrTorus(repaired(faults)).map(shape -> new Island(graph, shape, faults)).stream())
                .findFirst();
    }

    private Optional<Island> dragonfly() {
        return DragonflyFinder.groups(graph)
                .flatMap(groups -> DragonflyFaultFinder.of(graph, groups, links)
                        .map(faults -> new Island(graph, new Shape.Dragonfly(groups), faults)));
    }

    /** A misplaced cable would merge two pods, so the branches are those of the repaired fabric. */
    private Optional<Island> tiered() {
        return TierFinder.find(graph, rails).map(found -> {
            CablingFaults faults = found.kind() == FabricKind.FAT_TREE && !graph.isDeclared()
                    ? FatTreeFaultFinder.of(graph, found.tiers(), links)
                    : CablingFaults.NONE;
            if (faults.misplaced().isEmpty()) {
                return new Island(graph, found, faults);
            }
            // A cable that is a switch's only connection is not misplaced.
            return Optional.of(repaired(faults))
                    .filter(ShapeFinder::isConnected)
                    .flatMap(mended -> TierFinder.find(mended, rails))
                    .map(whole -> new Island(graph, found.inexact(whole.root()), faults))
                    .orElseGet(() -> new Island(graph, found, new CablingFaults(faults.missing(), List.of())));
        });
    }

    private SwitchGraph repaired(CablingFaults faults) {
        return new SwitchGraph(switches, faults.repaired(links), nodes);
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

    /** For the same switches as another island's, with only some of its nodes. */
    Island withShapeOf(Island whole) {
        return new Island(graph, whole.shape(), whole.faults());
    }

    /** For the switches of several fabrics that serve the same nodes. Empty unless each is one rail, or several. */
    Optional<Island> ofRails(List<Island> planes) {
        CablingFaults faults = new CablingFaults(
                planes.stream()
                        .flatMap(plane -> plane.faults().missing().stream())
                        .toList(),
                planes.stream()
                        .flatMap(plane -> plane.faults().misplaced().stream())
                        .toList());
        return rails.count() < planes.size()
                ? Optional.empty()
                : TierFinder.find(repaired(new CablingFaults(List.of(), faults.misplaced())), rails)
                        .map(shape -> new Island(
                                graph, shape.with(planes.get(0).shape().kind()), faults));
    }
}
