package org.placewright.model.edit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Selector;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Switch;

/** Edits of nodes. Renaming or deleting one carries through to its cables, tags, queues and sets. */
public final class NodeEdits {
    private NodeEdits() {}

    /** New nodes, spread over the given switches, if any. */
    public static Edit add(List<String> names, NodeSpec spec, List<String> switches) {
        return new Edit("Add " + Edit.nodesLabel(names), cluster -> {
            Cluster grown = withNew(
                    cluster, names.stream().map(name -> new Node(name, spec)).toList());
            return switches.isEmpty()
                    ? grown
                    : CablingEdits.move(names, switches).applyTo(grown);
        });
    }

    public static Edit change(String what, List<String> names, UnaryOperator<NodeSpec> change) {
        return new Edit(
                "Set " + what + " of " + Edit.nodesLabel(names),
                cluster ->
                        cluster.withNodes(cluster.nodes().changed(MemberEdits.requireNodes(cluster, names), change)));
    }

    public static Edit delete(List<String> names) {
        return new Edit("Delete " + Edit.nodesLabel(names), cluster -> {
            MemberEdits.requireNodes(cluster, names);
            return forget(names).applyTo(cluster);
        });
    }

    /** Removes every mention of some names, whether or not they are nodes. */
    public static Edit forget(List<String> names) {
        Set<String> gone = new HashSet<>(names);
        return new Edit(
                "Remove every mention of " + Edit.nodesLabel(names),
                cluster -> mapNames(cluster, name -> gone.contains(name) ? List.of() : List.of(name), true));
    }

    /** The first name becomes the first new name, and so on. */
    public static Edit rename(List<String> names, List<String> newNames) {
        return new Edit("Rename " + Edit.nodesLabel(names) + " to " + Edit.nodesLabel(newNames), cluster -> {
                    MemberEdits.requireNodes(cluster, names);
                    Map<String, String> renamed = paired(names, newNames);
                    return mapNames(cluster, name -> List.of(renamed.getOrDefault(name, name)), true);
                })
                .renaming(Selection.Space.NODE, names, newNames);
    }

    /** Points every mention of names that are no nodes at the nodes that were meant. */
    public static Edit correct(List<String> misspelt, List<String> meant) {
        Map<String, String> corrected = paired(misspelt, meant);
        return new Edit(
                "Change " + Edit.nodesLabel(misspelt) + " to " + Edit.nodesLabel(meant),
                cluster -> mapNames(cluster, name -> List.of(corrected.getOrDefault(name, name)), false));
    }

    /** Copies with the same hardware, switches, tags and queues. */
    public static Edit duplicate(List<String> names, List<String> newNames) {
        return new Edit("Duplicate " + Edit.nodesLabel(names), cluster -> {
            Map<String, String> copies = paired(names, newNames);
            List<Switch> switches = cluster.wiring().switches().stream()
                    .map(old -> old.withAttachments(Stream.concat(
                                    old.attachments().stream(),
                                    copiedCables(old, copies)
                                            .map(cable ->
                                                    new Attachment(cable.node(), 0, cable.speed(), cable.adapter())))
                            .toList()))
                    .toList();
            return withCopies(cluster, copies).withWiring(cluster.wiring().withSwitches(switches));
        });
    }

    /** As many names as there are originals, numbered on from the highest of each stem. */
    public static List<String> nextNames(Collection<String> taken, List<String> originals) {
        Set<String> used = new HashSet<>(taken);
        Map<String, Long> highest = new HashMap<>();
        taken.stream().map(Numbered::of).forEach(name -> highest.merge(name.stem(), name.number(), Math::max));
        List<String> names = new ArrayList<>();
        for (String original : originals) {
            Numbered parts = Numbered.of(original);
            String name;
            do {
                name = parts.with(highest.merge(parts.stem(), 1L, Long::sum));
            } while (!used.add(name));
            names.add(name);
        }
        return names;
    }

    private record Numbered(String stem, String digits) {
        static Numbered of(String name) {
            int start = name.length();
            while (start > 0
                    && name.length() - start < 9
                    && name.charAt(start - 1) >= '0'
                    && name.charAt(start - 1) <= '9') {
                start--;
            }
            return new Numbered(name.substring(0, start), name.substring(start));
        }

        long number() {
            return digits.isEmpty() ? 1 : Long.parseLong(digits);
        }

        String with(long number) {
            return stem
                    + "0"
                            .repeat(Math.max(
                                    0, digits.length() - Long.toString(number).length()))
                    + number;
        }
    }

    static Stream<Attachment> copiedCables(Switch original, Map<String, String> copies) {
        return original.attachments().stream()
                .flatMap(cable -> Stream.ofNullable(copies.get(cable.node())).map(cable::withNode));
    }

    /** Adds the copies as nodes and as members of the originals' groups, but cables none. */
    static Cluster withCopies(Cluster cluster, Map<String, String> copies) {
        MemberEdits.requireNodes(cluster, copies.keySet());
        Map<NodeSpec, NodeSpec> specs = new HashMap<>();
        List<Node> added = copies.entrySet().stream()
                .map(copy -> new Node(
                        copy.getValue(),
                        specs.computeIfAbsent(
                                cluster.nodes()
                                        .get(cluster.nodes().indexOf(copy.getKey()))
                                        .spec(),
                                original -> PassthroughEdits.withoutIdentity(original)
                                        .withCondition(Condition.UP))))
                .toList();
        return withNew(cluster, added)
                .withGroups(mapListed(
                        cluster.groups(),
                        name -> Stream.concat(Stream.of(name), Stream.ofNullable(copies.get(name)))
                                .toList()));
    }

    static Map<String, String> paired(List<String> names, List<String> newNames) {
        if (names.size() != newNames.size()) {
            throw new Refusal("the list has " + Words.count(newNames.size(), "name") + ", but "
                    + Words.number(names.size()) + (names.size() == 1 ? " is" : " are") + " needed");
        }
        Map<String, String> pairs = new LinkedHashMap<>();
        IntStream.range(0, names.size()).forEach(i -> pairs.put(names.get(i), newNames.get(i)));
        return pairs;
    }

    private static Cluster withNew(Cluster cluster, List<Node> added) {
        if (added.isEmpty()) {
            throw new Refusal("give at least one node name");
        }
        return cluster.withNodes(new NodeTable(
                Stream.concat(cluster.nodes().list().stream(), added.stream()).toList()));
    }

    private static Cluster mapNames(Cluster before, Function<String, List<String>> map, boolean nodesToo) {
        Cluster cluster = PassthroughEdits.ofNodes(before, map);
        List<Node> nodes = cluster.nodes().list().stream()
                .flatMap(node -> map.apply(node.name()).stream().map(name -> new Node(name, node.spec())))
                .toList();
        List<Switch> switches = cluster.wiring().switches().stream()
                .map(old -> old.withAttachments(old.attachments().stream()
                        .flatMap(cable -> map.apply(cable.node()).stream().map(cable::withNode))
                        .distinct()
                        .toList()))
                .toList();
        Groups groups =
                mapListed(cluster.groups(), map).mapRules(rule -> rule.mapTerms(term -> mapHosts(cluster, term, map)));
        return cluster.withNodes(nodesToo ? new NodeTable(nodes) : cluster.nodes())
                .withWiring(cluster.wiring().withSwitches(switches))
                .withRacks(cluster.drawing().racks().renamed(map))
                .withGroups(groups)
                .withOutagesOf(
                        cluster,
                        outage -> outage.renamed(
                                name -> name,
                                name -> map.apply(name).stream().findFirst().orElse(name)));
    }

    private static Groups mapListed(Groups groups, Function<String, List<String>> map) {
        return groups.mapMembers(members -> members instanceof Members.Listed listed
                ? new Members.Listed(listed.names().stream()
                        .flatMap(name -> map.apply(name).stream())
                        .toList())
                : members);
    }

    private static Selection mapHosts(Cluster cluster, Selection term, Function<String, List<String>> map) {
        boolean isHostList = term instanceof Selection.Named named
                && !named.name().contains("*")
                && (named.space() == Selection.Space.NODE
                        || (named.space() == Selection.Space.ANY
                                && cluster.tag(named.name()).isEmpty()));
        if (!isHostList) {
            return term;
        }
        List<String> names = cluster.nodes().names(Selector.lenient(cluster).select(term));
        List<String> mapped =
                names.stream().flatMap(name -> map.apply(name).stream()).toList();
        return mapped.equals(names) ? term : MemberEdits.asSelection(new Members.Listed(mapped));
    }
}
