package org.placewright.model.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Selector;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Point;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.SwitchPorts;
import org.placewright.model.wiring.Wiring;

/** Edits of switches, and of where they are drawn. */
public final class SwitchEdits {
    private SwitchEdits() {}

    /** New switches; those with a position are pinned there. */
    public static Edit add(List<String> names, Map<String, Point> positions) {
        return new Edit("Add " + label(names), cluster -> {
            if (names.isEmpty()) {
                throw new Refusal("give at least one switch name");
            }
            List<Switch> switches = Stream.concat(
                            cluster.wiring().switches().stream(),
                            names.stream().map(name -> Switch.of(name, List.of())))
                    .toList();
            return place(positions).applyTo(cluster.withWiring(cluster.wiring().withSwitches(switches)));
        });
    }

    /** Their links go with them. Their nodes stay, on no switch. */
    public static Edit delete(List<String> names) {
        return new Edit("Delete " + label(names), cluster -> {
            names.forEach(cluster.wiring()::require);
            Set<String> gone = Set.copyOf(names);
            Map<String, Point> positions = new HashMap<>(cluster.positions());
            positions.keySet().removeAll(gone);
            Groups groups = mapSwitchTerms(
                    cluster,
                    gone,
                    (term, named) -> MemberEdits.asSelection(new Members.Listed(
                            cluster.nodes().names(Selector.lenient(cluster).select(term)))));
            return PassthroughEdits.ofSwitches(cluster, name -> gone.contains(name) ? List.of() : List.of(name))
                    .withRacks(cluster.drawing()
                            .racks()
                            .renamed(name ->
                                    gone.contains(name) && !cluster.nodes().has(name) ? List.of() : List.of(name)))
                    .withGroups(groups)
                    .withPositions(positions)
                    .withWiring(Wiring.of(
                            cluster.wiring().switches().stream()
                                    .filter(old -> !gone.contains(old.name()))
                                    .toList(),
                            cluster.wiring().links().stream()
                                    .filter(link -> !gone.contains(link.from()) && !gone.contains(link.to()))
                                    .toList()));
        });
    }

    public static Edit rename(List<String> names, List<String> newNames) {
        return new Edit("Rename " + label(names) + " to " + Words.some(newNames, 2), cluster -> {
                    names.forEach(cluster.wiring()::require);
                    Map<String, String> renamed = NodeEdits.paired(names, newNames);
                    UnaryOperator<String> map = name -> renamed.getOrDefault(name, name);
                    Map<String, Point> positions = new HashMap<>();
                    cluster.positions().forEach((name, point) -> positions.put(map.apply(name), point));
                    Groups groups = mapSwitchTerms(
                            cluster,
                            renamed.keySet(),
                            (term, named) -> new Selection.Named(
                                    Selection.Space.SWITCH,
                                    HostList.fold(named.stream().map(map).toList())));
                    return names.equals(newNames)
                            ? cluster
                            : PassthroughEdits.ofSwitches(cluster, name -> List.of(map.apply(name)))
                                    .withRacks(cluster.drawing()
                                            .racks()
                                            .renamed(name ->
                                                    List.of(cluster.nodes().has(name) ? name : map.apply(name))))
                                    .withGroups(groups)
                                    .withPositions(positions)
                                    .withWiring(Wiring.of(
                                            cluster.wiring().switches().stream()
                                                    .map(old -> old.withName(map.apply(old.name())))
                                                    .toList(),
                                            cluster.wiring().links().stream()
                                                    .map(link -> link.renamed(map))
                                                    .toList()))
                                    .withOutagesOf(cluster, outage -> outage.renamed(map, name -> name));
                })
                .renaming(Selection.Space.SWITCH, names, newNames);
    }

    /** Copies with copies of their nodes, linked to each other and to the rest as the originals are. */
    public static Edit duplicate(List<String> names) {
        return new Edit("Duplicate " + label(names), cluster -> {
            Wiring wiring = cluster.wiring();
            List<Switch> originals = names.stream().map(wiring::require).toList();
            Map<String, String> copies = NodeEdits.paired(names, NodeEdits.nextNames(wiring.names(), names));
            UnaryOperator<String> map = name -> copies.getOrDefault(name, name);
            List<String> nodes = originals.stream()
                    .flatMap(old -> old.nodeNames().stream())
                    .filter(cluster.nodes()::has)
                    .distinct()
                    .toList();
            Map<String, String> nodeCopies =
                    NodeEdits.paired(nodes, NodeEdits.nextNames(cluster.nodes().names(), nodes));
            Stream<Switch> added = originals.stream()
                    .map(old -> new Switch(
                            map.apply(old.name()),
                            "",
                            "",
                            "",
                            old.network(),
                            old.ports(),
                            NodeEdits.copiedCables(old, nodeCopies).toList()));
            Stream<Link> links = wiring.links().stream()
                    .filter(link -> copies.containsKey(link.from()) || copies.containsKey(link.to()))
                    .map(link -> new Link(
                            link.kind(),
                            map.apply(link.from()),
                            copies.containsKey(link.from()) ? link.fromPort() : Port.UNKNOWN,
                            map.apply(link.to()),
                            copies.containsKey(link.to()) ? link.toPort() : Port.UNKNOWN,
                            link.speed()));
            return (nodes.isEmpty() ? cluster : NodeEdits.withCopies(cluster, nodeCopies))
                    .withWiring(Wiring.of(
                            Stream.concat(wiring.switches().stream(), added).toList(),
                            Stream.concat(wiring.links().stream(), links).toList()));
        });
    }

    public static Edit describe(String name, String description) {
        return change("Describe switch " + name, List.of(name), old -> old.withDescription(description));
    }

    /** It names the network of every switch that is connected with these. An empty name takes that back. */
    public static Edit setNetwork(List<String> names, String network) {
        return change(
                "Set the network of " + label(names),
                names,
                old -> old.withNetwork(network.isBlank() ? "" : Names.checked("network", network.strip())));
    }

    public static Edit setPorts(List<String> names, UnaryOperator<SwitchPorts> change) {
        return change("Set the ports of " + label(names), names, old -> old.withPorts(change.apply(old.ports())));
    }

    private static Edit change(String description, List<String> names, UnaryOperator<Switch> change) {
        Set<String> chosen = Set.copyOf(names);
        return new Edit(description, cluster -> {
            names.forEach(cluster.wiring()::require);
            return cluster.withWiring(cluster.wiring()
                    .withSwitches(cluster.wiring().switches().stream()
                            .map(old -> chosen.contains(old.name()) ? change.apply(old) : old)
                            .toList()));
        });
    }

    public static Edit place(Map<String, Point> positions) {
        return new Edit("Move " + label(NaturalOrder.sortedDistinct(positions.keySet())), cluster -> {
            positions.keySet().forEach(cluster.wiring()::require);
            Map<String, Point> all = new HashMap<>(cluster.positions());
            positions.forEach((name, point) ->
                    all.put(name, new Point(Math.rint(point.x()) + 0.0, Math.rint(point.y()) + 0.0)));
            return cluster.withPositions(all);
        });
    }

    /** The name for one more switch: numbered on from a given one, or from {@code s1}. */
    public static String nextName(Cluster cluster, Optional<String> like) {
        List<String> taken = new ArrayList<>(cluster.wiring().names());
        taken.add("s0");
        return NodeEdits.nextNames(
                        taken,
                        List.of(like.filter(name -> name.matches("[A-Za-z._-]+[0-9]+"))
                                .orElse("s0")))
                .get(0);
    }

    public static Edit layOutAutomatically() {
        return new Edit("Lay out automatically", cluster -> cluster.withPositions(Map.of()));
    }

    static String label(List<String> names) {
        return names.size() == 1 ? "switch " + names.get(0) : Words.count(names.size(), "switch");
    }

    private static Groups mapSwitchTerms(
            Cluster cluster, Set<String> affected, BiFunction<Selection, List<String>, Selection> change) {
        return cluster.groups()
                .mapRules(rule -> rule.mapTerms(term -> {
                    if (!(term instanceof Selection.Named named) || named.space() != Selection.Space.SWITCH) {
                        return term;
                    }
                    List<String> names =
                            cluster.wiring().has(named.name()) ? List.of(named.name()) : HostList.expand(named.name());
                    return names.stream().anyMatch(affected::contains) ? change.apply(term, names) : term;
                }));
    }
}
