package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connected fabric. Its nodes stand at spots: spot s holds the nodes whose only switch here is switch s, and each
 * combination of switches that nodes with several adapters use is one further spot.
 */
public final class Island {
    private final SwitchGraph graph;
    private final Shape shape;
    private final Damage damage;
    private final List<int[]> spotSwitches = new ArrayList<>();
    private final int[][] spotNodes;
    private final int[] nodes;
    private final int[] spotOfNode;
    private final Metric metric;
    private @Nullable Span span;

    Island(SwitchGraph graph, Shape shape, Damage damage) {
        this.damage = damage;
        this.graph = graph;
        this.shape = shape;
        long[] cables = cablesByNode(graph);
        nodes = IntStream.range(0, cables.length)
                .filter(at -> at == 0 || cables[at] >> 32 != cables[at - 1] >> 32)
                .map(at -> (int) (cables[at] >> 32))
                .toArray();
        spotOfNode = new int[nodes.length];
        IntStream.range(0, graph.size()).forEach(s -> spotSwitches.add(new int[] {s}));
        Map<List<Integer>, Integer> combinations = new HashMap<>();
        int from = 0;
        for (int i = 0; i < nodes.length; i++) {
            int to = from + 1;
            while (to < cables.length && cables[to] >> 32 == nodes[i]) {
                to++;
            }
            spotOfNode[i] = to - from == 1
                    ? (int) cables[from]
                    : combinations.computeIfAbsent(
                            Arrays.stream(cables, from, to)
                                    .mapToObj(cable -> (int) cable)
                                    .toList(),
                            this::addSpot);
            from = to;
        }
        spotNodes = groupBySpot();
        if (!combinations.isEmpty()) {
            metric = new GraphMetric(graph, spotSwitches);
        } else if (shape instanceof Shape.Tiered tiered && tiered.exact()) {
            metric = new TreeMetric(tiered.root(), graph.size());
        } else {
            metric = shape instanceof Shape.Hypercube cube && damage.isNone()
                    ? new CubeMetric(cube)
                    : new GraphMetric(graph, spotSwitches);
        }
    }

    /** Each is a node in its upper half, and a switch in its lower. */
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

    private int addSpot(List<Integer> switches) {
        spotSwitches.add(switches.stream().mapToInt(Integer::intValue).toArray());
        return spotSwitches.size() - 1;
    }

    private int[][] groupBySpot() {
        int[] count = new int[spotSwitches.size()];
        Arrays.stream(spotOfNode).forEach(spot -> count[spot]++);
        int[][] grouped = Arrays.stream(count).mapToObj(int[]::new).toArray(int[][]::new);
        for (int i = nodes.length - 1; i >= 0; i--) {
            grouped[spotOfNode[i]][--count[spotOfNode[i]]] = nodes[i];
        }
        return grouped;
    }

    public SwitchGraph graph() {
        return graph;
    }

    public Shape shape() {
        return shape;
    }

    /** Distances and routes follow the cables that there are, not the shape. */
    public Damage damage() {
        return damage;
    }

    /** With the missing cables put back. */
    public int[] neighboursAsDesigned(int index) {
        String name = graph.name(index);
        return damage.missing().isEmpty()
                ? graph.neighbours(index)
                : IntStream.concat(
                                IntStream.of(graph.neighbours(index)),
                                damage.missing().stream()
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

    public int spotCount() {
        return spotNodes.length;
    }

    public int[] nodesAt(int spot) {
        return spotNodes[spot];
    }

    /** The nodes of each spot that has any. */
    public Stream<int[]> leaves() {
        return Stream.of(spotNodes).filter(own -> own.length > 0);
    }

    /** Worked out when first asked for, which on a large irregular fabric takes a second or two. */
    public synchronized Span span() {
        span = span != null ? span : new Span(Diameter.of(this), Bisection.of(this));
        return span;
    }

    public int[] switchesOf(int spot) {
        return spotSwitches.get(spot);
    }

    /** A node's spot, or -1 if it is not on this fabric. */
    public int spotOf(int node) {
        int at = Arrays.binarySearch(nodes, node);
        return at < 0 ? -1 : spotOfNode[at];
    }

    /** The hops between every two of these nodes, added up. */
    public long pairwiseHops(int[] chosen) {
        int[] count = new int[spotCount()];
        for (int node : chosen) {
            count[spotOf(node)]++;
        }
        return metric.pairwiseHops(count);
    }
}
