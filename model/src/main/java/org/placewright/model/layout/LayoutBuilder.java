package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Network;
import org.placewright.model.fabric.Shape;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Wiring;

/** Lays out each island by its shape, packs them beside the nodes on no switch, and moves the switches placed by hand. */
final class LayoutBuilder {
    private static final int MAX_NODE_BOXES = 400;

    /** A shape in which a few leaves stand in one row. */
    private static final double WIDE = 6;

    private final Cluster cluster;
    private final Fabric fabric;
    private final Style style;
    private final Lanes lanes;
    private final Chassis chassis;
    private final String uncabledLabel;
    private final Map<String, Box> switches = new HashMap<>();
    private final List<Box> pinned = new ArrayList<>();

    /** The label is that of the nodes on no switch. */
    private LayoutBuilder(Cluster cluster, Fabric fabric, Chassis chassis, String uncabledLabel) {
        this.chassis = chassis;
        this.uncabledLabel = uncabledLabel;
        lanes = new Lanes(fabric.islands());
        this.cluster = cluster;
        this.fabric = fabric;
        style = Style.of(cluster, fabric);
    }

    /** It lays out a cluster that has only this network, with each director as one switch. */
    static MapLayout of(Cluster cluster, Fabric fabric, MapSubject.OfNetwork subject) {
        boolean hasSeveral = fabric.networks().size() > 1;
        Network network = fabric.networks().stream()
                .filter(one -> one.name().equals(subject.name()))
                .findFirst()
                .orElse(fabric.networks().get(0));
        Wiring wiring = hasSeveral ? cluster.wiring().only(network.switches()) : cluster.wiring();
        Chassis chassis = subject.foldsDirectors() ? Chassis.of(wiring) : Chassis.NONE;
        Cluster shown = cluster.withWiring(chassis.equals(Chassis.NONE) ? wiring : chassis.folded(wiring));
        return new LayoutBuilder(
                        shown,
                        fabric.updatedFor(shown),
                        chassis,
                        hasSeveral ? "Not on " + network.name() : "On no switch")
                .build();
    }

    private MapLayout build() {
        List<Island> islands = fabric.hasSwitches() ? fabric.islands() : List.of();
        List<Arrangement> arrangements = islands.stream().map(this::arrange).toList();
        Cancellation.check();
        List<Block> automatic = new ArrayList<>();
        boolean isBelowPinned = false;
        for (int i = 0; i < islands.size(); i++) {
            Block block = arrangements.get(i).block();
            List<Block> unpinned =
                    block.boxes().filter(box -> !isPinned(box.switchName())).toList();
            boolean hasPinnedSpines = block.boxes().anyMatch(Block::isEmptyBox)
                    && unpinned.stream().noneMatch(Block::isEmptyBox);
            if (unpinned.isEmpty() || hasPinnedSpines || hasPinnedFrame(block)) {
                // The shape's frames and bundles would stand for switches that are elsewhere.
                block.boxes()
                        .filter(box -> isPinned(box.switchName()))
                        .forEach(box -> frame(new Block().add(box, 0, 0), 0, 0));
                if (!unpinned.isEmpty()) {
                    automatic.add(Style.wrapped(unpinned, style.gap(), WIDE));
                    isBelowPinned = true;
                }
            } else {
                automatic.add(block);
            }
        }
        NodeSet onNoSwitch = style.cells().onNoSwitch();
        if (!onNoSwitch.isEmpty()) {
            automatic.add(nodeBoxes(onNoSwitch));
        }
        Block packed = Style.wrapped(automatic, 2 * style.unit(), Style.ASPECT);
        List<Box> apart = new PinnedBoxes(pinned, style.gap()).boxes();
        Optional<Rect> inTheWay = isBelowPinned || covers(packed, 0, 0, apart)
                ? apart.stream().map(Box::bounds).reduce(Rect::union)
                : Optional.empty();
        Frame content = frame(
                packed,
                inTheWay.map(Rect::x).orElse(0.0),
                inTheWay.map(area -> area.bottom() + 3 * style.unit()).orElse(0.0));
        List<Box> placed =
                new PinnedBoxes(pinned, style.gap()).clearOf(content::boxesIn).boxes();
        placed.forEach(box -> switches.put(box.name(), box));
        Cancellation.check();
        Edges edges = new Edges(
                IntStream.range(0, islands.size())
                        .mapToObj(i -> new Edges.IslandLinks(
                                islands.get(i).graph(), arrangements.get(i).links()))
                        .toList(),
                switches,
                cluster.positions().keySet(),
                style.unit());
        Rect drawn = Stream.of(
                        automatic.isEmpty() ? Stream.<Rect>empty() : Stream.of(content.bounds()),
                        placed.stream().map(Box::bounds),
                        edges.alwaysDrawn().stream()
                                .filter(edge -> edge.bend() > 0)
                                .map(edge -> edge.curve().at(0.5))
                                .map(top -> new Rect(top.x(), top.y(), 0, 0)))
                .flatMap(rects -> rects)
                .reduce(Rect::union)
                .orElse(new Rect(0, 0, 0, 0));
        NoteLayout notes = new NoteLayout(
                cluster.drawing().notes(),
                new Frame(drawn, "", NodeSet.EMPTY, List.of(content), placed, List.of(), List.of()),
                style.unit());
        Rect bounds = notes.areas().stream().reduce(drawn, Rect::union);
        return new MapLayout(
                new Frame(bounds, "", cluster.nodes().all(), List.of(content), placed, List.of(), notes.captions()),
                switches,
                edges,
                style.unit(),
                new MapLayout.Details(MapSubject.USUAL, cluster.wiring().freePorts(), chassis, lanes, notes.areas()));
    }

    private boolean hasPinnedFrame(Block block) {
        return !cluster.positions().isEmpty()
                && ((!block.label.isEmpty() && block.boxes().allMatch(box -> isPinned(box.switchName())))
                        || block.parts.stream().anyMatch(part -> hasPinnedFrame(part.block())));
    }

    private static boolean covers(Block block, double x, double y, List<Box> boxes) {
        Rect area = new Rect(x, y, block.width, block.height);
        return boxes.stream().anyMatch(box -> box.bounds().intersects(area))
                && (block.box != null
                        || block.parts.stream()
                                .anyMatch(part -> covers(part.block(), x + part.x(), y + part.y(), boxes)));
    }

    private Arrangement arrange(Island island) {
        Shape shape = island.shape();
        if (shape instanceof Shape.Tiered tiered) {
            return TierLayout.of(island, tiered, lanes, style);
        }
        if (shape instanceof Shape.Hypercube cube) {
            return new CubeLayout(island.graph(), cube, style).arrange();
        }
        if (shape instanceof Shape.Torus torus) {
            return new TorusLayout(island.graph(), torus, style).arrange();
        }
        return shape instanceof Shape.Dragonfly dragonfly
                ? new DragonflyLayout(island.graph(), dragonfly, style).arrange()
                : new GraphLayout(island.graph(), style).arrange();
    }

    /** A box for each name prefix, since prefixes usually follow the racks. */
    private Block nodeBoxes(NodeSet nodes) {
        Map<String, List<Integer>> byStem = nodes.stream()
                .boxed()
                .collect(Collectors.groupingBy(
                        node -> style.cells().hostOf(node).replaceFirst("[0-9]+$", ""),
                        LinkedHashMap::new,
                        Collectors.toList()));
        boolean split = byStem.size() <= Math.min(MAX_NODE_BOXES, Math.max(4, nodes.size() / 3));
        List<Block> nodeBoxes = (split
                        ? List.copyOf(byStem.values())
                        : List.of(nodes.stream().boxed().toList()))
                .stream()
                        .map(members -> {
                            String folded = HostList.fold(members.stream()
                                    .map(style.cells()::hostOf)
                                    .distinct()
                                    .toList());
                            String name = folded.length() <= 24
                                    ? folded
                                    : split
                                            ? folded.substring(0, Math.max(0, folded.indexOf('['))) + "*"
                                            : Words.count(members.size(), "node");
                            return style.box(
                                    name,
                                    false,
                                    members.stream().mapToInt(Integer::intValue).toArray(),
                                    12,
                                    1.9);
                        })
                        .toList();
        Block all = Style.wrapped(nodeBoxes, style.gap(), Style.ASPECT);
        return fabric.hasSwitches() ? style.framed(all, uncabledLabel) : all;
    }

    private Frame frame(Block block, double x, double y) {
        return new FrameBuilder(cluster.positions(), switches, pinned).frame(block, x, y);
    }

    private boolean isPinned(String name) {
        return cluster.positions().containsKey(name);
    }
}
