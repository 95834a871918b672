package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.node.NodeSet;

/**
 * One connected fabric. Nodes that are cabled to the same switches share a location. Location s holds the nodes whose
 * only switch here is switch s. Each combination of switches that nodes with several adapters use is one further
 * location. On a fabric with rails, all nodes of a unit are at the location of the unit's first leaf instead.
 */
public final class Island {
    private final SwitchGraph graph;
    private final Shape shape;
    private final CablingFaults faults;
    private final List<int[]> locationSwitches = new ArrayList<>();
    private final int[][] locationNodes;
    private final long[] cables;
    private final int[] nodes;
    private final int[] locationOfNode;
    private final Metric metric;
    private @Nullable FabricExtent extent;
    private @Nullable List<RailFault> railFaults;

    Island(SwitchGraph graph, Shape shape, CablingFaults faults) {
        this.faults = faults;
        this.graph = graph;
        this.shape = shape;
        cables = cablesByNode(graph);
        nodes = IntStream.range(0, cables.length)
                .filter(at -> at == 0 || cables[at] >> 32 != cables[at - 1] >> 32)
                .map(at -> (int) (cables[at] >> 32))
                .toArray();
        locationOfNode = new int[nodes.length];
        IntStream.range(0, graph.size()).forEach(s -> locationSwitches.add(new int[] {s}));
        Map<List<Integer>, Integer> combinations = new HashMap<>();
        int[] firstOfBranch = new int[graph.size()];
        if (shape instanceof Shape.Tiered tiered && rails().exist()) {
            noteFirstSwitches(tiered.root(), firstOfBranch);
        }
        int from = 0;
        for (int i = 0; i < nodes.length; i++) {
            int to = from + 1;
            while (to < cables.length && cables[to] >> 32 == nodes[i]) {
                to++;
            }
            locationOfNode[i] = rails().exist()
                    ? firstOfBranch[
                            rails().unitOf(nodes[i])
                                    .map(unit -> unit.leaves()[0])
                                    .orElse((int) cables[from])]
                    : to - from == 1
                            ? (int) cables[from]
                            : combinations.computeIfAbsent(
                                    Arrays.stream(cables, from, to)
                                            .mapToObj(cable -> (int) cable)
                                            .toList(),
                                    this::addLocation);
            from = to;
        }
        locationNodes = groupByLocation();
        if (!combinations.isEmpty()) {
            metric = new GraphMetric(graph, locationSwitches);
        } else if (shape instanceof Shape.Tiered tiered && (tiered.exact() || rails().exist())) {
            metric = new TreeMetric(tiered.root(), graph.size());
        } else {
            metric = shape instanceof Shape.Hypercube cube && faults.isEmpty()
                    ? new CubeMetric(cube)
                    : new GraphMetric(graph, locationSwitches);
        }
    }

    /** The node cables in order of node, each packed as {@code node << 32 | switch}. */
    private static long[] cablesByNode(SwitchGraph graph) {
        long[] cables = new long
                [IntStream.range(0, graph.size())
                        .map(s -> graph.nodes(s).length)
                        .sum()];
        int count = 0;
        for (int s = 0; s < graph.size(); s++) {
            for (int node : graph.nodes(s)) {
                cables[count++] = (long) node << 32 | s;
            }
        }
        Arrays.sort(cables);
        return cables;
    }

    private static void noteFirstSwitches(Branch branch, int[] first) {
        IntStream.of(branch.switches()).forEach(s -> first[s] = branch.switches()[0]);
        branch.children().forEach(child -> noteFirstSwitches(child, first));
    }

    private int addLocation(List<Integer> switches) {
        locationSwitches.add(switches.stream().mapToInt(Integer::intValue).toArray());
        return locationSwitches.size() - 1;
    }

    private int[][] groupByLocation() {
        int[] count = new int[locationSwitches.size()];
        Arrays.stream(locationOfNode).forEach(location -> count[location]++);
        int[][] grouped = Arrays.stream(count).mapToObj(int[]::new).toArray(int[][]::new);
        for (int i = nodes.length - 1; i >= 0; i--) {
            grouped[locationOfNode[i]][--count[locationOfNode[i]]] = nodes[i];
        }
        return grouped;
    }

    public SwitchGraph graph() {
        return graph;
    }

    public Shape shape() {
        return shape;
    }

    public Rails rails() {
        return shape instanceof Shape.Tiered tiered ? tiered.rails() : Rails.NONE;
    }

    /** Worked out when first asked for. */
    public synchronized List<RailFault> railFaults() {
        railFaults = railFaults != null ? railFaults : RailFaultFinder.of(graph, rails());
        return railFaults;
    }

    /** The switches that a node is cabled to, ascending. */
    public int[] switchesOfNode(int node) {
        int found = Arrays.binarySearch(cables, (long) node << 32);
        return IntStream.iterate(
                        found < 0 ? -found - 1 : found,
                        at -> at < cables.length && cables[at] >> 32 == node,
                        at -> at + 1)
                .map(at -> (int) cables[at])
                .toArray();
    }

    /** The nodes that are shown or listed under a switch. With rails, a node of a unit is under none, and any other under its first. */
    public int[] nodesUnder(int s) {
        return rails().exist()
                ? IntStream.of(graph.nodes(s))
                        .filter(node -> rails().unitOf(node).isEmpty() && switchesOfNode(node)[0] == s)
                        .toArray()
                : graph.nodes(s);
    }

    public List<String> namesOf(int[] some) {
        return graph.table().names(NodeSet.of(some));
    }

    /** That of its unit, or those of its first switches. */
    public String nameOf(int location) {
        return rails().unitWithLeaf(location)
                .map(Rails.Unit::name)
                .orElseGet(() -> IntStream.of(switchesOf(location))
                        .limit(2)
                        .mapToObj(graph::name)
                        .collect(Collectors.joining("-")));
    }

    /** Distances and routes follow the cables that there are, not the shape. */
    public CablingFaults faults() {
        return faults;
    }

    /** With the missing cables put back. */
    public int[] neighboursAsDesigned(int index) {
        String name = graph.name(index);
        return faults.missing().isEmpty()
                ? graph.neighbours(index)
                : IntStream.concat(
                                IntStream.of(graph.neighbours(index)),
                                faults.missing().stream()
                                        .filter(link -> link.touches(name))
                                        .mapToInt(link ->
                                                graph.indexOf(link.from().equals(name) ? link.to() : link.from())))
                        .toArray();
    }

    public Metric metric() {
        return metric;
    }

    /** Its nodes, ascending. Callers must not change the array. */
    public int[] nodes() {
        return nodes;
    }

    public int locationCount() {
        return locationNodes.length;
    }

    public int[] nodesAt(int location) {
        return locationNodes[location];
    }

    /** The nodes of each location that has any. */
    public Stream<int[]> leaves() {
        return Stream.of(locationNodes).filter(own -> own.length > 0);
    }

    /** Worked out when first asked for, which on a large irregular fabric takes a second or two. */
    public synchronized FabricExtent extent() {
        extent = extent != null ? extent : new FabricExtent(Diameter.of(this), Bisection.of(this));
        return extent;
    }

    public int[] switchesOf(int location) {
        return locationSwitches.get(location);
    }

    /** A node's location, or -1 if it is not on this fabric. */
    public int locationOf(int node) {
        int at = Arrays.binarySearch(nodes, node);
        return at < 0 ? -1 : locationOfNode[at];
    }

    /** The hops between every two of these nodes, added up. */
    public long pairwiseHops(int[] chosen) {
        int[] count = new int[locationCount()];
        for (int node : chosen) {
            count[locationOf(node)]++;
        }
        return metric.pairwiseHops(count);
    }
}
