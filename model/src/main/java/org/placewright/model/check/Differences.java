package org.placewright.model.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeType;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;

/**
 * Compares two clusters by what they mean. Their names, descriptions and hand-set positions do not count, and a port,
 * speed or adapter name counts only where both state one.
 */
public final class Differences {
    private final Cluster before;
    private final Cluster after;
    private final List<Difference> found = new ArrayList<>();

    private Differences(Cluster before, Cluster after) {
        this.before = before;
        this.after = after;
    }

    public static List<Difference> between(Cluster before, Cluster after) {
        Differences differences = new Differences(before, after);
        differences.compareProperties(
                Difference.Area.CLUSTER, "", "the cluster", PropertyText.of(before), PropertyText.of(after));
        differences.found.addAll(RuleDifferences.between(before.rules(), after.rules()));
        differences.nodes();
        differences.fabric();
        differences.groups(Difference.Area.TAG, Cluster::tags, PropertyText::of);
        differences.match(
                Difference.Area.TAG,
                Cluster::tagGroups,
                group -> "group " + group.name(),
                (cluster, group) -> List.of(),
                (one, other) -> differences.compareProperties(
                        Difference.Area.TAG,
                        one.name(),
                        "tag group " + one.name(),
                        PropertyText.of(one),
                        PropertyText.of(other)));
        differences.groups(Difference.Area.QUEUE, Cluster::queues, PropertyText::of);
        differences.groups(Difference.Area.SET, Cluster::sets, set -> Map.of("key", set.key()));
        return List.copyOf(differences.found);
    }

    /** What an edit changes: as {@link #between}, and also what only a drawing has. */
    public static List<Difference> ofEdit(Cluster before, Cluster after) {
        Differences differences = new Differences(before, after);
        Map<String, String> old = PropertyText.ofDrawing(before);
        Map<String, String> now = new TreeMap<>(PropertyText.ofDrawing(after));
        for (NodeType type : after.nodeTypes()) {
            String label = "node type " + type.name();
            if (!old.containsKey(label)) {
                differences.found.add(new Difference(
                        Difference.Area.CLUSTER,
                        Difference.Change.ADDED,
                        "",
                        label + ": " + now.remove(label),
                        List.of()));
            }
        }
        differences.compareProperties(Difference.Area.CLUSTER, "", "the cluster", old, now);
        return Stream.concat(
                        differences.found.stream(),
                        between(before, after).stream().flatMap(difference -> withHardware(difference, after)))
                .toList();
    }

    private static Stream<Difference> withHardware(Difference difference, Cluster after) {
        if (difference.area() != Difference.Area.NODE || difference.change() != Difference.Change.ADDED) {
            return Stream.of(difference);
        }
        Map<NodeSpec, String> described = new HashMap<>();
        return after.nodes().stream(after.nodes().named(difference.nodes()))
                .collect(Collectors.groupingBy(
                        node -> described.computeIfAbsent(
                                node.spec(), spec -> NodeType.of("any", spec).summary()),
                        LinkedHashMap::new,
                        Collectors.mapping(Node::name, Collectors.toList())))
                .entrySet()
                .stream()
                .map(alike -> new Difference(
                        difference.area(),
                        difference.change(),
                        HostList.fold(alike.getValue()),
                        (alike.getValue().size() == 1 ? "node " : "nodes ") + HostList.brief(alike.getValue()) + ": "
                                + alike.getKey(),
                        alike.getValue()));
    }

    /**
     * As {@link #between}, but a scheduler's topology differs from a cabling only where it contradicts the cables, and the policy and
     * placement that every import from Slurm has are as good as none.
     */
    public static List<Difference> semantic(Cluster first, Cluster second) {
        Cluster one = withoutSlurmsWays(first);
        Cluster other = withoutSlurmsWays(second);
        boolean comparable =
                Stream.of(one, other).noneMatch(side -> side.wiring().switches().isEmpty())
                        && one.wiring().isCabling() != other.wiring().isCabling();
        if (!comparable) {
            return between(one, other);
        }
        TopologyMatch match = one.wiring().isCabling() ? new TopologyMatch(other, one) : new TopologyMatch(one, other);
        return Stream.concat(
                        between(one, other).stream()
                                .filter(difference -> !difference.area().isFabric()),
                        match.differences().stream())
                .toList();
    }

    public static Cluster withoutSlurmsWays(Cluster cluster) {
        return cluster.withSettings(
                cluster.settings().withValues(cluster.settings().values().withoutSlurms()));
    }

    private void fabric() {
        match(
                Difference.Area.SWITCH,
                cluster -> cluster.wiring().switches(),
                Switch::name,
                (cluster, sw) -> sw.nodeNames(),
                this::cables);
        links();
    }

    private void nodes() {
        addNodes(
                Difference.Change.REMOVED,
                missingFrom(after.nodes().names(), before.nodes().names()),
                "");
        addNodes(
                Difference.Change.ADDED,
                missingFrom(before.nodes().names(), after.nodes().names()),
                "");
        Map<List<NodeSpec>, List<String>> described = new HashMap<>();
        Map<String, List<String>> byChange = new LinkedHashMap<>();
        for (Node node : before.nodes().list()) {
            NodeSpec now = after.nodes().has(node.name())
                    ? after.nodes().get(after.nodes().indexOf(node.name())).spec()
                    : node.spec();
            if (!now.equals(node.spec())) {
                described
                        .computeIfAbsent(
                                List.of(node.spec(), now),
                                pair -> PropertyText.changes(
                                        PropertyText.of(pair.get(0)), PropertyText.of(pair.get(1))))
                        .forEach(change -> byChange.computeIfAbsent(change, key -> new ArrayList<>())
                                .add(node.name()));
            }
        }
        byChange.forEach((change, nodes) -> addNodes(Difference.Change.CHANGED, nodes, ": " + change));
    }

    private void addNodes(Difference.Change change, List<String> nodes, String detail) {
        if (!nodes.isEmpty()) {
            found.add(new Difference(
                    Difference.Area.NODE,
                    change,
                    HostList.fold(nodes),
                    (nodes.size() == 1 ? "node " : "nodes ") + HostList.brief(nodes) + detail,
                    nodes));
        }
    }

    private void cables(Switch one, Switch other) {
        Map<String, List<Attachment>> now =
                other.attachments().stream().collect(Collectors.groupingBy(Attachment::node));
        List<String> recabled = new ArrayList<>();
        one.attachments().stream()
                .collect(Collectors.groupingBy(Attachment::node, LinkedHashMap::new, Collectors.toList()))
                .forEach((node, old) -> {
                    List<Attachment> cables = now.getOrDefault(node, old);
                    if (cables.size() != old.size()
                            || portsDiffer(old, cables, Attachment::port)
                            || differ(old, cables, Attachment::speed, Speed.UNKNOWN)
                            || differ(old, cables, Attachment::adapter, "")) {
                        recabled.add(node);
                    }
                });
        changedNodes(Difference.Area.SWITCH, one.name(), "has other ports, speeds or adapters for", recabled);
    }

    private void links() {
        Map<List<String>, List<Link>> old = byPair(before);
        Map<List<String>, List<Link>> now = byPair(after);
        Set<List<String>> pairs = new LinkedHashSet<>(old.keySet());
        pairs.addAll(now.keySet());
        for (List<String> pair : pairs) {
            List<Link> was = old.getOrDefault(pair, List.of());
            List<Link> is = now.getOrDefault(pair, List.of());
            String name = String.join(" - ", pair);
            if (was.isEmpty() || is.isEmpty()) {
                found.add(new Difference(
                        Difference.Area.LINK,
                        was.isEmpty() ? Difference.Change.ADDED : Difference.Change.REMOVED,
                        name,
                        "link " + name + ": " + PropertyText.of(was.isEmpty() ? is : was),
                        List.of()));
            } else if (differ(was, is, link -> link.kind() == Link.Kind.PARENT ? link.from() : "", "")) {
                found.add(new Difference(
                        Difference.Area.LINK,
                        Difference.Change.CHANGED,
                        name,
                        "link " + name + ": parent " + parents(was) + " -> " + parents(is),
                        List.of()));
            } else if (was.size() != is.size()
                    || differ(was, is, Link::speed, Speed.UNKNOWN)
                    || portsDiffer(was, is, Link::fromPort)
                    || portsDiffer(was, is, Link::toPort)) {
                found.add(new Difference(
                        Difference.Area.LINK,
                        Difference.Change.CHANGED,
                        name,
                        "link " + name + ": " + PropertyText.of(was) + " -> " + PropertyText.of(is),
                        List.of()));
            }
        }
    }

    private static String parents(List<Link> links) {
        return links.stream().map(Link::from).collect(Collectors.joining(" and "));
    }

    private static Map<List<String>, List<Link>> byPair(Cluster cluster) {
        return cluster.wiring().links().stream()
                .collect(Collectors.groupingBy(
                        link -> Stream.of(link.from(), link.to())
                                .sorted(NaturalOrder.NAMES)
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    /** The lists are equally long. */
    private static <T> boolean portsDiffer(List<T> one, List<T> other, Function<T, Port> port) {
        return differ(one, other, port, Port.UNKNOWN)
                && IntStream.range(0, one.size())
                        .anyMatch(at -> port.apply(one.get(at)).differsFrom(port.apply(other.get(at))));
    }

    private static <T, V> boolean differ(List<T> one, List<T> other, Function<T, V> detail, V unknown) {
        List<V> left = one.stream().map(detail).toList();
        List<V> right = other.stream().map(detail).toList();
        return !left.contains(unknown) && !right.contains(unknown) && !left.equals(right);
    }

    private <G extends NodeGroup> void groups(
            Difference.Area area, Function<Cluster, List<G>> all, Function<G, Map<String, String>> properties) {
        match(
                area,
                all,
                NodeGroup::name,
                (cluster, group) -> group.members() instanceof Members.Listed listed
                        ? listed.names()
                        : cluster.nodes().names(cluster.members(group)),
                (one, other) -> compareProperties(
                        area,
                        one.name(),
                        one.kind() + " " + one.name(),
                        PropertyText.withRule(one, properties.apply(one)),
                        PropertyText.withRule(other, properties.apply(other))));
    }

    private <T> void match(
            Difference.Area area,
            Function<Cluster, List<T>> all,
            Function<T, String> name,
            BiFunction<Cluster, T, List<String>> nodes,
            BiConsumer<T, T> compare) {
        Map<String, T> unmatched = new LinkedHashMap<>();
        all.apply(after).forEach(item -> unmatched.put(name.apply(item), item));
        for (T old : all.apply(before)) {
            T now = unmatched.remove(name.apply(old));
            if (now == null) {
                addedOrRemoved(area, Difference.Change.REMOVED, name.apply(old), nodes.apply(before, old));
                continue;
            }
            List<String> was = nodes.apply(before, old);
            List<String> is = nodes.apply(after, now);
            changedNodes(area, name.apply(old), "gains", missingFrom(was, is));
            changedNodes(area, name.apply(old), "loses", missingFrom(is, was));
            compare.accept(old, now);
        }
        unmatched.forEach((key, item) -> addedOrRemoved(area, Difference.Change.ADDED, key, nodes.apply(after, item)));
    }

    private void addedOrRemoved(Difference.Area area, Difference.Change change, String name, List<String> nodes) {
        found.add(new Difference(
                area,
                change,
                name,
                Words.of(area) + " " + name + (nodes.isEmpty() ? "" : ": " + HostList.brief(nodes)),
                nodes));
    }

    private void changedNodes(Difference.Area area, String name, String verb, List<String> nodes) {
        if (!nodes.isEmpty()) {
            found.add(new Difference(
                    area,
                    Difference.Change.CHANGED,
                    name,
                    Words.of(area) + " " + name + " " + verb + " " + HostList.brief(nodes),
                    nodes));
        }
    }

    private void compareProperties(
            Difference.Area area, String name, String label, Map<String, String> old, Map<String, String> now) {
        PropertyText.changes(old, now)
                .forEach(change -> found.add(
                        new Difference(area, Difference.Change.CHANGED, name, label + ": " + change, List.of())));
    }

    private static List<String> missingFrom(List<String> present, List<String> wanted) {
        if (present.equals(wanted)) {
            return List.of();
        }
        Set<String> known = new HashSet<>(present);
        return wanted.stream().filter(name -> !known.contains(name)).toList();
    }
}
