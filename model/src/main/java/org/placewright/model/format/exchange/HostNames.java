package org.placewright.model.format.exchange;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rules.RuleRenaming;
import org.placewright.model.wiring.Wiring;

/** Known node names. A short host name and a full one are the same node, where only one node can be meant. */
public final class HostNames {
    private final Set<String> names;
    private final Map<String, List<String>> byShortName;

    public HostNames(Collection<String> known) {
        names = new HashSet<>(known);
        byShortName = names.stream().collect(Collectors.groupingBy(HostNames::shortName));
    }

    public boolean knows(String name) {
        return names.contains(resolve(name));
    }

    /** The known name that this one stands for, or else itself. */
    public String resolve(String name) {
        List<String> matches = byShortName.getOrDefault(shortName(name), List.of());
        boolean same = !names.contains(name)
                && matches.size() == 1
                && (!name.contains(".") || !matches.get(0).contains("."));
        return same ? matches.get(0) : name;
    }

    /** As {@link #resolve}, but names that one source holds as different nodes stay different. */
    public UnaryOperator<String> resolverAmong(Collection<String> distinct) {
        Map<String, Long> uses = distinct.stream().collect(Collectors.groupingBy(this::resolve, Collectors.counting()));
        Set<String> own = new HashSet<>(distinct);
        return name -> own.contains(name) && uses.getOrDefault(resolve(name), 0L) > 1 ? name : resolve(name);
    }

    /** The cluster with the known names in place of its own. */
    public Cluster applyTo(Cluster cluster) {
        UnaryOperator<String> known = resolverAmong(cluster.nodes().names());
        Wiring wiring = cluster.wiring();
        NodeTable nodes = cluster.nodes().names().stream()
                        .allMatch(name -> known.apply(name).equals(name))
                ? cluster.nodes()
                : new NodeTable(cluster.nodes().list().stream()
                        .map(node -> new Node(known.apply(node.name()), node.spec()))
                        .toList());
        return cluster.withNodes(nodes)
                .withRacks(cluster.drawing().racks().renamed(thing -> List.of(known.apply(thing))))
                .withRules(RuleRenaming.ofNodes(cluster.rules(), node -> List.of(known.apply(node))))
                .withWiring(wiring.withSwitches(wiring.switches().stream()
                        .map(sw -> sw.withAttachments(sw.attachments().stream()
                                .map(cable -> cable.withNode(known.apply(cable.node())))
                                .toList()))
                        .toList()))
                .withGroups(cluster.groups()
                        .mapMembers(members -> members instanceof Members.Listed listed
                                ? new Members.Listed(
                                        listed.names().stream().map(known).toList())
                                : members));
    }

    /** An address has no short form. */
    private static String shortName(String name) {
        int dot = name.indexOf('.');
        return dot > 0 && !name.matches("[0-9.]+") ? name.substring(0, dot) : name;
    }
}
