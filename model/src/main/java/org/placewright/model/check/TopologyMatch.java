package org.placewright.model.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Branch;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Shape;
import org.placewright.model.fabric.SwitchGraph;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Switch;

/**
 * Whether a scheduler's topology is true to the cables. A topology is a grouping of nodes, so its switches' names, and the
 * levels that it leaves out, do not count. It costs the nodes times the levels.
 */
record TopologyMatch(Cluster declared, Cluster cabled) {
    List<Difference> differences() {
        Map<String, List<String>> realLeaves = LeafMatch.of(cabled.wiring());
        Map<String, List<String>> statedLeaves = LeafMatch.of(declared.wiring());
        List<Difference> found = new ArrayList<>();
        Map<String, List<String>> leavesByRealSwitch = new TreeMap<>(NaturalOrder.NAMES);
        for (Switch leaf : declared.wiring().switches()) {
            String counterpart = LeafMatch.counterpart(leaf, realLeaves).orElse("");
            leaf.nodeNames().stream()
                    .filter(node -> !realLeaves.getOrDefault(node, List.of()).contains(counterpart))
                    .collect(Collectors.groupingBy(
                            node -> realLeaves
                                    .getOrDefault(node, List.of("no switch"))
                                    .get(0),
                            TreeMap::new,
                            Collectors.toList()))
                    .forEach((real, nodes) -> found.add(difference(
                            leaf.name(),
                            "the topology has " + HostList.brief(nodes) + " on " + leaf.name() + ", but the cables on "
                                    + real,
                            nodes)));
            if (!counterpart.isEmpty()) {
                leavesByRealSwitch
                        .computeIfAbsent(counterpart, name -> new ArrayList<>())
                        .add(leaf.name());
            }
        }
        leavesByRealSwitch.forEach((real, leaves) -> {
            if (leaves.size() > 1) {
                found.add(difference(
                        real,
                        "the topology splits switch " + real + " into " + Words.some(leaves, 6),
                        cabled.wiring().require(real).nodeNames()));
            }
        });
        for (Switch real : cabled.wiring().switches()) {
            List<String> missing = real.nodeNames().stream()
                    .filter(node -> !statedLeaves.containsKey(node))
                    .toList();
            if (!missing.isEmpty()) {
                found.add(difference(
                        real.name(),
                        "the topology lacks " + HostList.brief(missing) + ", cabled to " + real.name(),
                        missing));
            }
        }
        found.addAll(upperLevels(found.stream()
                .flatMap(difference -> difference.nodes().stream())
                .toList()));
        return found;
    }

    /** Nodes that are already reported would make every switch above them differ too. */
    private List<Difference> upperLevels(List<String> reported) {
        NodeSet unreported = cabled.nodes().all().minus(cabled.nodes().named(reported));
        List<Island> islands = Fabric.of(cabled).islands();
        List<NodeSet> reach = islands.stream()
                .map(island -> NodeSet.of(island.nodes()).and(unreported))
                .toList();
        List<NodeSet> branches = new ArrayList<>();
        for (Island island : islands) {
            if (islands.size() == 1 && island.shape() instanceof Shape.Tiered tiered && tiered.exact()) {
                collect(tiered.root(), island.graph(), unreported, branches);
            }
        }
        List<Difference> found = new ArrayList<>();
        List<NodeSet> groups = new ArrayList<>();
        for (Island island : Fabric.of(declared).islands()) {
            SwitchGraph graph = island.graph();
            NodeSet[] below = graph.nodesBelow((parent, child) -> true).orElse(new NodeSet[0]);
            for (int s = 0; s < below.length; s++) {
                NodeSet group =
                        cabled.nodes().named(declared.nodes().names(below[s])).and(unreported);
                groups.add(group);
                List<String> names = cabled.nodes().names(group);
                if (reach.stream().noneMatch(part -> part.containsAll(group))) {
                    found.add(difference(
                            graph.name(s),
                            "the topology joins under " + graph.name(s) + " nodes that no cables connect",
                            names));
                } else if (graph.children(s).length > 0
                        && branches.stream()
                                .anyMatch(branch -> branch.intersects(group)
                                        && !branch.containsAll(group)
                                        && !group.containsAll(branch))) {
                    found.add(difference(
                            graph.name(s),
                            "the topology groups under " + graph.name(s) + " leaves that hang from different switches",
                            names));
                }
            }
        }
        NodeSet mayShare = cabled.nodes()
                .all()
                .filter(node ->
                        reach.stream().filter(part -> part.contains(node)).count() > 1);
        reach.stream()
                .map(part -> part.minus(mayShare))
                .filter(part -> !groups.isEmpty() && groups.stream().noneMatch(group -> group.containsAll(part)))
                .forEach(part -> found.add(difference(
                        "",
                        "the cables connect " + HostList.brief(cabled.nodes().names(part))
                                + ", but the topology has no switch above them all",
                        cabled.nodes().names(part))));
        return found;
    }

    private static void collect(Branch branch, SwitchGraph graph, NodeSet unreported, List<NodeSet> branches) {
        if (branch.level() > 0) {
            branches.add(NodeSet.of(branch.allSwitches().flatMap(s -> Arrays.stream(graph.nodes(s))))
                    .and(unreported));
            branch.children().forEach(child -> collect(child, graph, unreported, branches));
        }
    }

    private static Difference difference(String name, String message, List<String> nodes) {
        return new Difference(Difference.Area.SWITCH, Difference.Change.CHANGED, name, message, nodes);
    }
}
