package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;

/** One fabric as adjacency arrays. It is connected, unless it has rails that only their nodes join. Its switches are numbered from 0, in natural order of their names. */
public final class SwitchGraph {
    private final NodeTable table;
    private final List<Switch> switches;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final int[][] nodes;
    private final int[][] neighbours;
    private final int[][] cables;
    private final double[][] gigabits;
    private final int[][] children;
    private final int linkCount;
    private final boolean declared;

    /** The cables from a switch to one neighbour. */
    private static final class Bundle {
        static final Comparator<Bundle> BY_PORT = (one, other) -> !one.lowestPort.equals(other.lowestPort)
                ? one.lowestPort.compareTo(other.lowestPort)
                : one.neighbour - other.neighbour;

        final int neighbour;
        int count;
        double gigabits;
        Port lowestPort = Port.UNKNOWN;

        Bundle(int neighbour) {
            this.neighbour = neighbour;
        }
    }

    SwitchGraph(List<Switch> switches, List<Link> links, NodeTable table) {
        this.table = table;
        this.switches = List.copyOf(switches);
        int size = switches.size();
        List<Map<Integer, Bundle>> bundles = new ArrayList<>();
        nodes = new int[size][];
        for (int s = 0; s < size; s++) {
            indexes.put(switches.get(s).name(), s);
            bundles.add(new HashMap<>());
            nodes[s] = nodesOf(switches.get(s), table);
        }
        Map<Integer, Set<Integer>> childSets = new HashMap<>();
        links.forEach(link -> {
            int from = indexOf(link.from());
            int to = indexOf(link.to());
            if (from != to) {
                add(bundles.get(from), to, link.fromPort(), link.speed());
                add(bundles.get(to), from, link.toPort(), link.speed());
            }
            if (link.kind() == Link.Kind.PARENT) {
                childSets.computeIfAbsent(from, parent -> new TreeSet<>()).add(to);
            }
        });
        linkCount = links.size();
        declared = links.isEmpty() ? size == 1 : links.stream().allMatch(link -> link.kind() == Link.Kind.PARENT);
        children = new int[size][0];
        childSets.forEach((parent, own) ->
                children[parent] = own.stream().mapToInt(Integer::intValue).toArray());
        neighbours = new int[size][];
        cables = new int[size][];
        gigabits = new double[size][];
        for (int s = 0; s < size; s++) {
            setNeighbours(s, bundles.get(s).values().toArray(new Bundle[0]));
        }
    }

    /** A switch's cables are in the order of their nodes, so those of one node stand together. */
    private static int[] nodesOf(Switch sw, NodeTable table) {
        int[] found = new int[sw.attachments().size()];
        int count = 0;
        for (Attachment cable : sw.attachments()) {
            int node = table.indexOf(cable.node());
            if (node >= 0 && (count == 0 || found[count - 1] != node)) {
                found[count++] = node;
            }
        }
        return Arrays.copyOf(found, count);
    }

    private static void add(Map<Integer, Bundle> bundles, int neighbour, Port port, Speed speed) {
        Bundle bundle = bundles.computeIfAbsent(neighbour, Bundle::new);
        bundle.count++;
        bundle.gigabits += speed.isKnown() ? speed.gigabits() : Double.NaN;
        bundle.lowestPort = bundle.count == 1 || port.compareTo(bundle.lowestPort) < 0 ? port : bundle.lowestPort;
    }

    private void setNeighbours(int s, Bundle[] own) {
        Arrays.sort(own, Bundle.BY_PORT);
        neighbours[s] = new int[own.length];
        cables[s] = new int[own.length];
        gigabits[s] = new double[own.length];
        for (int i = 0; i < own.length; i++) {
            neighbours[s][i] = own[i].neighbour;
            cables[s][i] = own[i].count;
            gigabits[s][i] = own[i].gigabits;
        }
    }

    NodeTable table() {
        return table;
    }

    public int size() {
        return switches.size();
    }

    public Switch get(int index) {
        return switches.get(index);
    }

    /** The index of a switch, or -1. */
    public int indexOf(String name) {
        return indexes.getOrDefault(name, -1);
    }

    public String name(int index) {
        return switches.get(index).name();
    }

    /** The nodes cabled to a switch, ascending. Callers must not change this or any other array of the graph. */
    public int[] nodes(int index) {
        return nodes[index];
    }

    /** Each neighbour once, in port order. */
    public int[] neighbours(int index) {
        return neighbours[index];
    }

    /** Where a neighbour stands among a switch's neighbours. */
    public int slotOf(int index, int neighbour) {
        int slot = 0;
        while (neighbours[index][slot] != neighbour) {
            slot++;
        }
        return slot;
    }

    /** The number of cables to each neighbour. */
    public int[] cables(int index) {
        return cables[index];
    }

    int cablesBetween(int one, int other) {
        return adjacent(one, other) ? cables[one][slotOf(one, other)] : 0;
    }

    /** The data rate to each neighbour; NaN where a speed is unknown. */
    double[] gigabits(int index) {
        return gigabits[index];
    }

    /** The children that a scheduler's topology gave this switch. */
    public int[] children(int index) {
        return children[index];
    }

    /** Whether every link comes from a scheduler's topology, and none is a cable. */
    public boolean isDeclared() {
        return declared;
    }

    /** The switches with each after its children; empty unless the graph is declared and has no cycle. */
    public Optional<int[]> childrenFirst() {
        return Levels.declared(this)
                .map(level -> IntStream.range(0, size())
                        .boxed()
                        .sorted(Comparator.comparingInt(s -> level[s]))
                        .mapToInt(Integer::intValue)
                        .toArray());
    }

    /** For each switch, the nodes on it and below it by links that pass a test; empty unless the graph is declared and has no cycle. */
    public Optional<NodeSet[]> nodesBelow(BiPredicate<Integer, Integer> usable) {
        return childrenFirst().map(order -> {
            NodeSet[] below = new NodeSet[size()];
            for (int s : order) {
                below[s] = NodeSet.union(Arrays.stream(children[s])
                                .filter(child -> usable.test(s, child))
                                .mapToObj(child -> below[child]))
                        .or(NodeSet.of(nodes[s]));
            }
            return below;
        });
    }

    public int linkCount() {
        return linkCount;
    }

    /** How many pairs of switches are linked. */
    int pairCount() {
        return Stream.of(neighbours).mapToInt(row -> row.length).sum() / 2;
    }

    boolean adjacent(int one, int other) {
        for (int neighbour : neighbours[one]) {
            if (neighbour == other) {
                return true;
            }
        }
        return false;
    }

    /** Hops from the nearest of the sources to every switch, by breadth-first search. */
    public int[] distancesFrom(int... sources) {
        int[] distance = new int[size()];
        Arrays.fill(distance, -1);
        int[] queue = Arrays.copyOf(sources, size());
        int end = sources.length;
        for (int source : sources) {
            distance[source] = 0;
        }
        for (int next = 0; next < end; next++) {
            for (int neighbour : neighbours[queue[next]]) {
                if (distance[neighbour] < 0) {
                    distance[neighbour] = distance[queue[next]] + 1;
                    queue[end++] = neighbour;
                }
            }
        }
        return distance;
    }
}
