package org.placewright.model.layout;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeSet;
import org.placewright.model.wiring.Point;

/** The whole map, and what lies where on it. A node with adapters on several switches has a cell on each, unless they are rails. */
public final class MapLayout {
    /** How much more room a frame's label has than a switch's. */
    public static final double TITLE_TO_TEXT = 1.4;

    private static final MapLayout EMPTY = new MapLayout(
            new Frame(new Rect(0, 0, 0, 0), "", NodeSet.EMPTY, List.of(), List.of(), List.of(), List.of()),
            Map.of(),
            new Edges(List.of(), Map.of(), Set.of(), 1),
            1,
            new Details(MapSubject.USUAL, Map.of(), Chassis.NONE, Lanes.NONE, List.of()));

    /** What a map says beside where things lie. */
    record Details(
            MapSubject subject, Map<String, Integer> freePorts, Chassis chassis, Lanes lanes, List<Rect> notes) {}

    private final Frame root;
    private final Map<String, Box> switches;
    private final Edges edges;
    private final double textHeight;
    private final Details details;
    private final Map<String, String> boxOfChip;

    MapLayout(Frame root, Map<String, Box> switches, Edges edges, double textHeight, Details details) {
        this.details = details;
        boxOfChip = details.chassis.boxes();
        this.root = root;
        this.switches = switches;
        this.edges = edges;
        this.textHeight = textHeight;
    }

    public static MapLayout empty() {
        return EMPTY;
    }

    public static MapLayout of(Cluster cluster, Fabric fabric) {
        return of(cluster, fabric, MapSubject.USUAL);
    }

    public static MapLayout of(Cluster cluster, Fabric fabric, MapSubject subject) {
        return subject instanceof MapSubject.OfNetwork network
                ? LayoutBuilder.of(cluster, fabric, network)
                : new RackLayout(cluster, fabric, (MapSubject.OfRacks) subject).build();
    }

    /** Empty for the map of a network. */
    public Optional<MapSubject.OfRacks> racks() {
        return details.subject instanceof MapSubject.OfRacks racks ? Optional.of(racks) : Optional.empty();
    }

    /** Where each of the cluster's notes stands. */
    public List<Rect> notes() {
        return details.notes;
    }

    public Lanes lanes() {
        return details.lanes;
    }

    public boolean hasChassis() {
        return !boxOfChip.isEmpty();
    }

    /** Its name, or that of the chassis that it stands for. */
    public String labelOf(Box box) {
        return box.isSwitch() ? details.chassis.names().getOrDefault(box.name(), box.name()) : box.name();
    }

    /** The one switch of a box, or the chips of its chassis. */
    public List<String> switchesOf(Box box) {
        return details.chassis.chips().getOrDefault(box.name(), List.of(box.name()));
    }

    private String shownAs(String switchName) {
        return boxOfChip.getOrDefault(switchName, switchName);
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
        return Optional.ofNullable(switches.get(shownAs(switchName)));
    }

    /** Empty if the switch's ports are not known, and negative if it has too few. */
    public Optional<Integer> freePorts(String switchName) {
        return Optional.ofNullable(details.freePorts.get(switchName));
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
        return edges.of(shownAs(switchName));
    }

    public Optional<Edge> edge(String one, String other) {
        return edgesOf(one).stream()
                .filter(edge -> !shownAs(one).equals(shownAs(other))
                        && (edge.from().name().equals(shownAs(other))
                                || edge.to().name().equals(shownAs(other))))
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
                                .grown(-Math.min(1, box.cell(i).width() / Box.CELL_WIDTH))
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
