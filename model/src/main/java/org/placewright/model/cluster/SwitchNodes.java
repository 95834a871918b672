package org.placewright.model.cluster;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.Names;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Wiring;

/** The nodes that a switch stands for in a selection. Linear in the size of the fabric for each switch without nodes. */
public final class SwitchNodes {
    private final Wiring wiring;
    private final Map<String, List<String>> children = new HashMap<>();
    private final Map<String, List<String>> cabled = new HashMap<>();

    private SwitchNodes(Wiring wiring) {
        this.wiring = wiring;
        for (Link link : wiring.links()) {
            if (link.kind() == Link.Kind.PARENT) {
                children.computeIfAbsent(link.from(), name -> new ArrayList<>()).add(link.to());
            } else {
                cabled.computeIfAbsent(link.from(), name -> new ArrayList<>()).add(link.to());
                cabled.computeIfAbsent(link.to(), name -> new ArrayList<>()).add(link.from());
            }
        }
    }

    /** Each switch's own nodes and its declared descendants'; failing that, the nodes nearest to it by cable. */
    public static NodeSet nodesUnder(Cluster cluster, Collection<String> switches) {
        switches.forEach(cluster.wiring()::require);
        SwitchNodes reach = new SwitchNodes(cluster.wiring());
        return NodeSet.union(switches.stream().map(name -> cluster.nodes().named(reach.under(name))));
    }

    private List<String> under(String start) {
        if (isEmptyLeaf(start)) {
            return List.of();
        }
        boolean declared = children.containsKey(start);
        Map<String, List<String>> next = declared ? children : cabled;
        Set<String> seen = new HashSet<>(List.of(start));
        List<String> ring = List.of(start);
        List<String> found = new ArrayList<>();
        while (!ring.isEmpty()) {
            ring.forEach(name -> found.addAll(wiring.require(name).nodeNames()));
            if (!declared && !found.isEmpty()) {
                break;
            }
            ring = ring.stream()
                    .flatMap(name -> next.getOrDefault(name, List.of()).stream())
                    .filter(seen::add)
                    .filter(wiring::has)
                    .toList();
        }
        return found;
    }

    /** It is named and cabled like a switch that has nodes. */
    private boolean isEmptyLeaf(String name) {
        List<String> uplinks = cabled.getOrDefault(name, List.of());
        return wiring.require(name).attachments().isEmpty()
                && !children.containsKey(name)
                && uplinks.stream()
                        .limit(1)
                        .flatMap(upper -> cabled.getOrDefault(upper, List.of()).stream())
                        .distinct()
                        .filter(other -> wiring.has(other)
                                && Names.withoutDigits(other).equals(Names.withoutDigits(name))
                                && !wiring.require(other).attachments().isEmpty())
                        .anyMatch(other -> cabled.getOrDefault(other, List.of()).containsAll(uplinks)
                                && uplinks.stream()
                                        .noneMatch(upper ->
                                                Names.withoutDigits(upper).equals(Names.withoutDigits(name))));
    }
}
