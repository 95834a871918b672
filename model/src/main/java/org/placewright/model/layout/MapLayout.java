package org.placewright.model.layout;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeSet;
import org.placewright.model.wiring.Point;

/** The whole map, and what lies where on it. A node with adapters on several switches has a cell on each. */
public final class MapLayout {
    /** How much more room a frame's label has than a switch's. */
    public static final double TITLE_TO_TEXT = 1.4;

    private final Frame root;
    private final Map<String, Box> switches;
    private final Edges edges;
    private final double textHeight;
    private final Map<String, Integer> freePorts;

    MapLayout(Frame root, Map<String, Box> switches, Edges edges, double textHeight, Map<String, Integer> freePorts) {
        this.freePorts = freePorts;
        this.root = root;
        this.switches = switches;
        this.edges = edges;
        this.textHeight = textHeight;
    }

    public static MapLayout of(Cluster cluster, Fabric fabric) {
        return new LayoutBuilder(cluster, fabric).build();
    }

    public Frame root() {
        return root;
    }

    public Rect bounds() {
        return root.bounds();
    }

    /** The room that the layout leaves for a line of text. */
    public double textHeight() {
        return textHeight;
    }

    public Optional<Box> box(String switchName) {
        return Optional.ofNullable(switches.get(switchName));
    }

    /** Empty if the switch's ports are not known, and negative if it has too few. */
    public Optional<Integer> freePorts(String switchName) {
        return Optional.ofNullable(freePorts.get(switchName));
    }

    /** Where the switches that were placed by hand now stand, having made room for each other. */
    public Map<String, Point> pinnedPlaces() {
        return root.boxes().stream()
                .collect(Collectors.toMap(
                        Box::name,
                        box -> new Point(box.bounds().x(), box.bounds().y())));
    }

    public List<Edge> alwaysDrawnEdges() {
        return edges.alwaysDrawn();
    }

    public List<Edge> edgesOf(String switchName) {
        return edges.of(switchName);
    }

    public Optional<Edge> edge(String one, String other) {
        return edgesOf(one).stream()
                .filter(edge ->
                        edge.from().name().equals(other) || edge.to().name().equals(other))
                .findFirst();
    }

    /** In painting order, so the last lies on top. */
    public List<Box> boxesIn(Rect area) {
        return root.boxesIn(area);
    }

    public Optional<Box> boxAt(double x, double y) {
        return boxesIn(new Rect(x, y, 0, 0)).stream().reduce((under, over) -> over);
    }

    /** The nodes whose cells an area touches. */
    public NodeSet nodesIn(Rect area) {
        return NodeSet.of(boxesIn(area).stream()
                .flatMapToInt(box -> IntStream.range(0, box.nodes().length)
                        .filter(i -> box.cell(i)
                                .grown(-box.cell(i).width() / Box.CELL_WIDTH)
                                .intersects(area))
                        .map(i -> box.nodes()[i])));
    }

    public List<Rect> cellsOf(NodeSet nodes) {
        return boxesIn(bounds()).stream()
                .flatMap(box -> IntStream.range(0, box.nodes().length)
                        .filter(i -> nodes.contains(box.nodes()[i]))
                        .mapToObj(box::cell))
                .toList();
    }

    /** The nearest of the edges on show that passes within a distance of a point. */
    public Optional<Edge> edgeNear(double x, double y, double within, Collection<String> pickedSwitches) {
        return Stream.concat(
                        alwaysDrawnEdges().stream(), pickedSwitches.stream().flatMap(name -> edgesOf(name).stream()))
                .filter(edge -> edge.bounds().grown(within).contains(x, y)
                        && edge.curve().distanceTo(x, y) <= within)
                .min(Comparator.comparingDouble(edge -> edge.curve().distanceTo(x, y)));
    }
}
