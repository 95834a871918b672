package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/**
 * Placement sets as a tree of switches. Going from small sets to large, one is taken if it holds whole each set that it
 * touches; the others overlap, which a tree cannot. Linear in the sets' sizes.
 */
final class NestedSets {
    private NestedSets() {}

    static Wiring of(Cluster cluster, ExportNotes notes) {
        if (cluster.sets().isEmpty()) {
            throw new Refusal(
                    "the cluster has no placement sets to write as switches; make some first, or export a tree");
        }
        Map<Integer, PlacementSet> topOf = new HashMap<>();
        List<Switch> switches = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        BiConsumer<PlacementSet, NodeSet> add = (set, nodes) -> {
            switches.add(Switch.of(set.name(), cluster.nodes().names(nodes.filter(node -> !topOf.containsKey(node)))));
            topsIn(nodes, topOf).forEach(inner -> links.add(Link.parent(set.name(), inner.name())));
            nodes.stream().forEach(node -> topOf.put(node, set));
        };
        for (PlacementSet set : cluster.sets().stream()
                .sorted(Comparator.comparingInt(one -> cluster.members(one).size()))
                .toList()) {
            NodeSet nodes = cluster.members(set);
            if (!nodes.isEmpty()
                    && topsIn(nodes, topOf)
                            .map(cluster::members)
                            .allMatch(inner -> nodes.containsAll(inner) && inner.size() < nodes.size())) {
                add.accept(set, nodes);
            } else {
                notes.add(
                        "placement sets that overlap or repeat another, or are empty, have no place in a tree",
                        set.name());
            }
        }
        Set<String> names = switches.stream().map(Switch::name).collect(Collectors.toCollection(HashSet::new));
        for (Island island : Fabric.of(cluster).islands()) {
            NodeSet nodes = NodeSet.of(island.nodes());
            if (topsIn(nodes, topOf).noneMatch(top -> cluster.members(top).containsAll(nodes)) && !nodes.isEmpty()) {
                String top = Names.unused("top", names::contains);
                names.add(top);
                add.accept(
                        PlacementSet.of(top, new Members.Listed(cluster.nodes().names(nodes))), nodes);
            }
        }
        notes.add("the placement sets are written as switches, and read back as switches");
        return Wiring.of(switches, links);
    }

    private static Stream<PlacementSet> topsIn(NodeSet nodes, Map<Integer, PlacementSet> topOf) {
        Map<String, PlacementSet> tops = new LinkedHashMap<>();
        nodes.stream().mapToObj(topOf::get).filter(Objects::nonNull).forEach(top -> tops.putIfAbsent(top.name(), top));
        return tops.values().stream();
    }
}
