package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.settings.Settings;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/**
 * A cluster's networks, each split into islands, which are its connected parts. One network decides placement. A job stays on one
 * island; a node on none runs one-node jobs only.
 */
public final class Fabric {
    private static final int[] NO_ISLAND = {};

    private final NodeTable nodes;
    private final Wiring wiring;
    private final String chosenNetwork;
    private final List<Network> networks;
    private final List<Island> islands;
    private final int[][] islandsOfNode;

    private Fabric(Cluster cluster) {
        nodes = cluster.nodes();
        wiring = cluster.wiring();
        // With no switch at all every node reaches every other, as if on one.
        chosenNetwork = cluster.settings().get(Settings.NETWORK);
        networks = NetworkFinder.of(
                        islands(
                                wiring.switches().isEmpty()
                                        ? Wiring.of(List.of(Switch.of("all", nodes.names())), List.of())
                                        : wiring,
                                nodes),
                        planes -> finder(new Network("", planes).switches(), sw -> sw)
                                .ofRails(planes))
                .stream()
                .sorted(Comparator.comparing(network -> chosenNetwork.isEmpty() || !network.isMeantBy(chosenNetwork)))
                .toList();
        islands = forPlacement();
        islandsOfNode = new int[nodes.size()][];
        Arrays.fill(islandsOfNode, NO_ISLAND);
        for (int i = 0; i < islands.size(); i++) {
            int[] only = {i};
            for (int node : islands.get(i).nodes()) {
                islandsOfNode[node] = islandsOfNode[node].length == 0
                        ? only
                        : IntStream.concat(Arrays.stream(islandsOfNode[node]), IntStream.of(i))
                                .toArray();
            }
        }
    }

    public static Fabric of(Cluster cluster) {
        return new Fabric(cluster);
    }

    /** This analysis if it still holds for an edited cluster, and else a new one. */
    public Fabric updatedFor(Cluster cluster) {
        return Objects.equals(wiring, cluster.wiring())
                        && nodes.sameIndexes(cluster.nodes())
                        && chosenNetwork.equals(cluster.settings().get(Settings.NETWORK))
                ? this
                : of(cluster);
    }

    private static List<Island> islands(Wiring wiring, NodeTable nodes) {
        if (wiring.origin().isPresent()) {
            return List.of(new ShapeFinder(wiring.switches(), wiring.links(), nodes)
                    .generated(wiring.origin().get().fabricSpec()));
        }
        Set<String> names = new HashSet<>(wiring.names());
        List<Link> links = wiring.links().stream()
                .filter(link -> names.contains(link.from()) && names.contains(link.to()))
                .toList();
        UnionFind<String> parts = new UnionFind<>(names);
        links.forEach(link -> parts.union(link.from(), link.to()));
        Map<String, List<Link>> linksByPart =
                links.stream().collect(Collectors.groupingBy(link -> parts.find(link.from())));
        List<Island> islands = new ArrayList<>();
        wiring.switches().stream()
                .collect(Collectors.groupingBy(
                        member -> parts.find(member.name()), LinkedHashMap::new, Collectors.toList()))
                .forEach((part, switches) -> islands.add(
                        new ShapeFinder(switches, linksByPart.getOrDefault(part, List.of()), nodes).find()));
        return List.copyOf(islands);
    }

    public boolean hasSwitches() {
        return !wiring.switches().isEmpty();
    }

    private ShapeFinder finder(Set<String> switches, UnaryOperator<Switch> change) {
        Wiring part = wiring.only(switches);
        return new ShapeFinder(part.switches().stream().map(change).toList(), part.links(), nodes);
    }

    private List<Island> forPlacement() {
        List<Island> all = new ArrayList<>(networks.get(0).islands());
        for (Network further : networks.subList(1, networks.size())) {
            NodeSet placed = new Network("", all).nodes();
            for (Island island : further.islands()) {
                if (!placed.containsAll(NodeSet.of(island.nodes()))) {
                    all.add(finder(
                                    new Network("", List.of(island)).switches(),
                                    sw -> sw.withAttachments(sw.attachments().stream()
                                            .filter(cable -> !placed.contains(nodes.indexOf(cable.node())))
                                            .toList()))
                            .withShapeOf(island));
                }
            }
        }
        return List.copyOf(all);
    }

    /** The first decides placement. */
    public List<Network> networks() {
        return networks;
    }

    /** Those of all networks. */
    public Stream<Island> allIslands() {
        return networks.stream().flatMap(network -> network.islands().stream());
    }

    /** Those on which jobs are placed: the first network's, and of a further one only what holds nodes that no earlier one has. */
    public List<Island> islands() {
        return islands;
    }

    /** The indexes of the islands that a node is cabled to. Callers must not change the array. */
    public int[] islandsOf(int node) {
        return islandsOfNode[node];
    }

    public List<String> switchesOf(int node) {
        return allIslands()
                .filter(any -> hasSwitches())
                .flatMap(island -> IntStream.of(island.switchesOfNode(node)).mapToObj(island.graph()::name))
                .toList();
    }

    /** The names of the switches that any of these nodes is cabled to. */
    public List<String> switchesOf(NodeSet some) {
        BitSet wanted = some.toBitSet();
        List<String> names = new ArrayList<>();
        for (Island island : allIslands().filter(any -> hasSwitches()).toList()) {
            SwitchGraph graph = island.graph();
            IntStream.range(0, graph.size())
                    .filter(s -> holdsAny(graph.nodes(s), wanted))
                    .forEach(s -> names.add(graph.name(s)));
        }
        return names;
    }

    private static boolean holdsAny(int[] nodes, BitSet wanted) {
        for (int node : nodes) {
            if (wanted.get(node)) {
                return true;
            }
        }
        return false;
    }

    public NodeSet nodesOnNoSwitch() {
        return nodes.all().minus(NodeSet.union(islands.stream().map(island -> NodeSet.of(island.nodes()))));
    }

    /** Links between switches that exist, parallel ones each. */
    public int linkCount() {
        return allIslands().mapToInt(island -> island.graph().linkCount()).sum();
    }

    /** The first network's largest. */
    public Island mainIsland() {
        return networks.get(0).mainIsland();
    }

    public Shape mainShape() {
        return mainIsland().shape();
    }

    /** The main shape's kind, except that separate switches are a forest of small trees. */
    public FabricKind kind() {
        FabricKind main = mainShape().kind();
        if (!hasSwitches()) {
            return FabricKind.NONE;
        }
        return main == FabricKind.SINGLE_SWITCH && networks.get(0).islands().size() > 1 ? FabricKind.TREE : main;
    }

    public String summary() {
        return hasSwitches() ? networks.get(0).summary() : "no switches";
    }

    /** The mean hops over all pairs of these nodes, on the best island that has them all; empty if none does. */
    public OptionalDouble meanHops(int[] chosen) {
        if (chosen.length < 2) {
            return OptionalDouble.of(0);
        }
        double pairs = chosen.length * (chosen.length - 1.0) / 2;
        return Arrays.stream(islandsOfNode[chosen[0]])
                .mapToObj(islands::get)
                .filter(island -> Arrays.stream(chosen).allMatch(node -> island.locationOf(node) >= 0))
                .mapToDouble(island -> island.pairwiseHops(chosen) / pairs)
                .min();
    }
}
