package org.placewright.model.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Network;
import org.placewright.model.fabric.Shape;
import org.placewright.model.fabric.SwitchGraph;
import org.placewright.model.node.NodeSet;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Ports;
import org.placewright.model.wiring.Switch;

/** Faults in the cabling or in a scheduler's topology. */
record FabricChecks(Cluster cluster, Fabric fabric) {
    Stream<Problem> run() {
        return Stream.of(
                        onNoSwitch(),
                        onTwoLeaves(),
                        cycles(),
                        doublePorts(),
                        unconnected(),
                        unknownNetwork(),
                        fabric.islands().stream().flatMap(this::withoutCommonAncestor))
                .flatMap(problems -> problems);
    }

    private Stream<Problem> onNoSwitch() {
        List<String> nodes = cluster.nodes().names(fabric.nodesOnNoSwitch());
        return nodes.isEmpty()
                ? Stream.empty()
                : Stream.of(Problem.of(
                        Problem.Code.NODE_ON_NO_SWITCH,
                        Words.count(nodes.size(), "node", "is", "are")
                                + " on no switch, and so cannot join a job on several nodes"
                                + (cluster.wiring().isCabling()
                                        ? ""
                                        : ", and Slurm's tree topology refuses even a one-node job there")
                                + ": " + HostList.brief(nodes),
                        nodes));
    }

    /**
     * A cable with a port or an adapter's name is a real further adapter. A second mention with neither is a mistake.
     */
    private Stream<Problem> onTwoLeaves() {
        Map<String, String> first = new HashMap<>();
        Map<String, Set<String>> several = new TreeMap<>(NaturalOrder.NAMES);
        for (Switch sw : cluster.wiring().switches()) {
            for (Attachment cable : sw.attachments()) {
                String earlier = !cable.port().isKnown() && cable.adapter().isEmpty()
                        ? first.putIfAbsent(cable.node(), sw.name())
                        : null;
                if (earlier != null && !earlier.equals(sw.name()) && !isInAUnit(cable.node())) {
                    several.computeIfAbsent(cable.node(), node -> new LinkedHashSet<>(List.of(earlier)))
                            .add(sw.name());
                }
            }
        }
        Map<List<String>, List<String>> bySwitches = new LinkedHashMap<>();
        several.forEach((node, switches) -> bySwitches
                .computeIfAbsent(List.copyOf(switches), key -> new ArrayList<>())
                .add(node));
        return bySwitches.entrySet().stream().map(found -> onTwoLeaves(found.getValue(), found.getKey()));
    }

    private Problem onTwoLeaves(List<String> nodes, List<String> switches) {
        String chosen = Collections.max(switches, Comparator.comparingLong(name -> nameNeighbours(name, nodes)));
        return Problem.of(
                        Problem.Code.NODE_ON_TWO_LEAVES,
                        (nodes.size() == 1 ? "node " : "nodes ") + HostList.brief(nodes)
                                + (nodes.size() == 1 ? " is" : " are") + " listed under more than one switch: "
                                + Words.some(switches, 4),
                        nodes)
                .at(switches)
                .fixedBy(new Edit(
                        "Keep " + HostList.brief(nodes) + " on " + chosen + " only",
                        CablingEdits.detach(nodes, name -> switches.contains(name) && !name.equals(chosen))
                                .change()));
    }

    /** How many nodes on a switch come just before or after these in name order. */
    private long nameNeighbours(String switchName, List<String> nodes) {
        NodeSet doubled = cluster.nodes().named(nodes);
        return cluster.nodes().named(cluster.wiring().require(switchName).nodeNames()).minus(doubled).stream()
                .filter(node -> doubled.contains(node + 1) || doubled.contains(node - 1))
                .count();
    }

    private Stream<Problem> cycles() {
        List<Link> declared = cluster.wiring().links().stream()
                .filter(link -> link.kind() == Link.Kind.PARENT)
                .toList();
        if (declared.isEmpty()) {
            return Stream.empty();
        }
        DefaultDirectedGraph<String, Link> graph = new DefaultDirectedGraph<>(null, null, false);
        for (Link link : declared) {
            graph.addVertex(link.from());
            graph.addVertex(link.to());
            graph.addEdge(link.from(), link.to(), link);
        }
        return new KosarajuStrongConnectivityInspector<>(graph)
                .getStronglyConnectedComponents().stream()
                        .filter(part -> !part.edgeSet().isEmpty())
                        .map(part -> cycle(
                                NaturalOrder.sortedDistinct(part.vertexSet()),
                                Collections.min(
                                        part.edgeSet(),
                                        Comparator.comparingInt((Link link) -> graph.outDegreeOf(link.from()))
                                                .thenComparing(Link::from)
                                                .thenComparing(Link::to))));
    }

    private Problem cycle(List<String> switches, Link weakest) {
        String who = switches.size() == 1
                ? "switch " + Words.quote(switches.get(0)) + " is its own child"
                : "the switches " + Words.some(switches, 6) + " are each other's children";
        return Problem.of(
                        Problem.Code.SWITCH_CYCLE,
                        who + "; a tree cannot have a cycle, and Slurm will not start",
                        List.of())
                .at(switches)
                .fixedBy(
                        CablingEdits.remove("Take " + weakest.to() + " from under " + weakest.from(), weakest::equals));
    }

    private Stream<Problem> doublePorts() {
        Set<Ports.SwitchPort> seen = new HashSet<>();
        return Ports.inUse(cluster.wiring())
                .filter(socket -> !seen.add(socket))
                .collect(Collectors.groupingBy(
                        Ports.SwitchPort::switchName,
                        TreeMap::new,
                        Collectors.mapping(Ports.SwitchPort::port, Collectors.toCollection(TreeSet::new))))
                .entrySet()
                .stream()
                .map(found -> Problem.of(
                                Problem.Code.PORT_USED_TWICE,
                                "switch " + Words.quote(found.getKey()) + " has more than one cable in port "
                                        + Ports.format(List.copyOf(found.getValue())),
                                List.of())
                        .at(List.of(found.getKey())));
    }

    /** Top switches that share only some leaves are one graph, but Slurm keeps a job below one of them. */
    private Stream<Problem> withoutCommonAncestor(Island island) {
        SwitchGraph graph = island.graph();
        return graph.nodesBelow((parent, child) -> true).stream().flatMap(below -> {
            int widest = Arrays.stream(graph.childrenFirst().orElseThrow())
                    .reduce((a, b) -> below[b].size() > below[a].size() ? b : a)
                    .orElseThrow();
            List<String> outside =
                    cluster.nodes().names(NodeSet.of(island.nodes()).minus(below[widest]));
            return outside.isEmpty()
                    ? Stream.empty()
                    : Stream.of(Problem.of(
                                    Problem.Code.NO_COMMON_SWITCH,
                                    "no switch is above all the connected nodes: " + graph.name(widest) + " lacks "
                                            + HostList.brief(outside) + ", and Slurm runs a job only below one switch",
                                    outside)
                            .at(List.of(graph.name(widest))));
        });
    }

    private Stream<Problem> unconnected() {
        List<Island> inUse = fabric.networks().get(0).islands().stream()
                .filter(island -> island.nodes().length > 0)
                .toList();
        int cabled = fabric.networks().get(0).nodes().size();
        if (inUse.size() < 2 || inUse.stream().anyMatch(island -> island.nodes().length == cabled)) {
            return Stream.empty();
        }
        List<String> tops = inUse.stream()
                .map(island -> island.graph()
                        .name(
                                island.shape() instanceof Shape.Tiered tiered
                                        ? tiered.root().switches()[0]
                                        : 0))
                .toList();
        String top = Names.unused("top", cluster.wiring()::has);
        boolean declared = inUse.stream().allMatch(island -> island.graph().isDeclared());
        return Stream.of(Problem.of(
                        Problem.Code.UNCONNECTED_FABRICS,
                        "no switch joins " + Words.some(tops, 6) + ", so no job can span them; is a spine missing?",
                        List.of())
                .at(tops)
                .fixedBy(Optional.of(Edit.all(
                                "Join them under a new switch " + top,
                                List.of(SwitchEdits.add(List.of(top), Map.of()), CablingEdits.setParent(top, tops))))
                        .filter(edit -> declared)));
    }

    private Stream<Problem> unknownNetwork() {
        String chosen = cluster.settings().get(Settings.NETWORK);
        return chosen.isEmpty() || fabric.networks().get(0).isMeantBy(chosen)
                ? Stream.empty()
                : Stream.of(Problem.of(
                        Problem.Code.UNDEFINED_IN_SETTING,
                        "there is no network or switch " + Words.quote(chosen) + ", so "
                                + fabric.networks().get(0).name() + " decides placement; the networks are "
                                + Words.some(
                                        fabric.networks().stream()
                                                .map(Network::name)
                                                .toList(),
                                        6),
                        List.of()));
    }

    private boolean isInAUnit(String node) {
        return fabric.allIslands()
                .anyMatch(island ->
                        island.rails().unitOf(cluster.nodes().indexOf(node)).isPresent());
    }
}
