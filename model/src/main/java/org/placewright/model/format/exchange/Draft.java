package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Link;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Node;
import org.placewright.model.cluster.NodeSpec;
import org.placewright.model.cluster.NodeTable;
import org.placewright.model.cluster.Point;
import org.placewright.model.cluster.Profile;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Switch;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.Wiring;
import org.placewright.model.format.text.Place;

/** What the files of one import say, gathered before it is merged by node name. */
public final class Draft {
    /** A fabric as one source describes it. Real cabling outranks a scheduler's topology. */
    private record Described(String source, Wiring wiring, boolean isCabling) {}

    private final Map<String, NodeSpec> nodes = new LinkedHashMap<>();
    private final Map<String, Tag> tags = new LinkedHashMap<>();
    private final Map<String, Queue> queues = new LinkedHashMap<>();
    private final List<Described> fabrics = new ArrayList<>();
    private final Map<String, NodeSpec> mentioned = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private Cluster base;

    public Draft(String name) {
        base = Cluster.empty(name);
    }

    public void warn(Place place, String message) {
        warnings.add(place + ": " + message);
    }

    public void warn(String message) {
        warnings.add(message);
    }

    /** Says what was not modelled, which is no fault. */
    public void note(String message) {
        notes.add(message);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    public void changeProfile(UnaryOperator<Profile> change) {
        base = base.withProfile(change.apply(base.profile()));
    }

    /** A scheduler's definition, which replaces any from a cluster file. */
    public void define(String node, NodeSpec spec) {
        nodes.merge(
                node,
                spec,
                (old, fresh) -> new NodeSpec(fresh.hardware(), old.attributes(), fresh.condition(), fresh.kept()));
        NodeTable.checkSize(nodes.size());
    }

    /** What is known of a name in case no file defines nodes. */
    public void mention(String node, NodeSpec spec) {
        mentioned.put(node, spec);
    }

    public boolean definesNodes() {
        return !nodes.isEmpty();
    }

    public void tag(String name, List<String> members) {
        Tag old = tags.getOrDefault(name, Tag.of(name, Members.NONE));
        if (old.members() instanceof Members.Listed listed
                && tags.values().stream().noneMatch(tag -> tag.aliases().contains(name))) {
            tags.put(
                    name,
                    old.withMembers(new Members.Listed(Stream.concat(listed.names().stream(), members.stream())
                            .toList())));
        }
    }

    /** The last queue that claims to be the default is. */
    public void addQueue(Queue queue) {
        if (queue.is(Queue.Flag.DEFAULT)) {
            queues.replaceAll((name, other) -> other.with(Queue.Flag.DEFAULT, false));
        }
        queues.put(queue.name(), queue);
    }

    public void addFabric(String source, Wiring wiring) {
        boolean cabled = wiring.links().stream().anyMatch(link -> link.kind() == Link.Kind.CABLE)
                || wiring.switches().stream()
                        .flatMap(owner -> owner.attachments().stream())
                        .anyMatch(cable -> cable.port() > 0);
        if (!wiring.equals(Wiring.NONE)) {
            fabrics.add(0, new Described(source, wiring, cabled));
        }
    }

    public void addCluster(String source, Cluster cluster) {
        List<String> again =
                cluster.nodes().names().stream().filter(nodes::containsKey).toList();
        if (!again.isEmpty()) {
            warn(source + " defines " + HostList.brief(again) + " again; its definition counts");
        }
        cluster.nodes().list().forEach(node -> nodes.put(node.name(), node.spec()));
        for (Tag tag : cluster.tags()) {
            if (tags.putIfAbsent(tag.name(), tag) != null) {
                tag(tag.name(), cluster.nodes().names(cluster.members(tag)));
            }
        }
        cluster.queues().stream()
                .filter(queue -> queues.containsKey(queue.name()))
                .forEach(queue -> warn(source + " defines " + queue.label() + " again; its definition counts"));
        cluster.queues().forEach(this::addQueue);
        addFabric(source, cluster.wiring());
        base = cluster.withTagGroups(Stream.concat(base.tagGroups().stream(), cluster.tagGroups().stream())
                        .distinct()
                        .toList())
                .withSets(Stream.concat(base.sets().stream(), cluster.sets().stream())
                        .distinct()
                        .toList());
    }

    public Cluster merge() {
        Wiring wiring = mergedWiring();
        if (nodes.isEmpty()) {
            Stream.concat(
                            wiring.switches().stream().flatMap(owner -> owner.nodeNames().stream()),
                            mentioned.keySet().stream())
                    .forEach(name -> nodes.put(name, mentioned.getOrDefault(name, NodeSpec.UNKNOWN)));
        }
        NodeTable table = new NodeTable(nodes.entrySet().stream()
                .map(node -> new Node(node.getKey(), node.getValue()))
                .toList());
        Map<String, Point> positions = new HashMap<>(base.positions());
        positions.keySet().removeIf(name -> !wiring.has(name));
        return new Cluster(
                base.profile(),
                table,
                wiring,
                new Groups(List.copyOf(tags.values()), base.tagGroups(), List.copyOf(queues.values()), base.sets()),
                positions);
    }

    /** Descriptions of different nodes are separate fabrics. Of two that share nodes, the better one is taken. */
    private Wiring mergedWiring() {
        Wiring merged = Wiring.NONE;
        List<String> sources = new ArrayList<>();
        for (Described fabric : fabrics.stream()
                .sorted(Comparator.comparing(described -> !described.isCabling()))
                .toList()) {
            Wiring wiring = withDefinedNames(fabric.wiring());
            Map<String, String> leafOf = leaves(merged);
            if (sources.isEmpty()) {
                merged = wiring;
            } else if (leaves(wiring).keySet().stream().anyMatch(leafOf::containsKey)
                    || wiring.names().stream().anyMatch(merged::has)) {
                warn("the fabric is taken from " + String.join(" and ", sources) + ", not from " + fabric.source()
                        + disagreement(wiring, leafOf));
                continue;
            } else {
                merged = Wiring.of(
                        Stream.concat(merged.switches().stream(), wiring.switches().stream())
                                .toList(),
                        Stream.concat(merged.links().stream(), wiring.links().stream())
                                .toList());
            }
            sources.add(fabric.source());
        }
        return merged;
    }

    /** The nodes that the dropped description puts on another leaf than most of their neighbours there. */
    private static String disagreement(Wiring dropped, Map<String, String> leafOf) {
        List<String> astray = new ArrayList<>();
        for (Switch leaf : dropped.switches()) {
            Map<String, List<String>> byRealLeaf = leaf.nodeNames().stream()
                    .collect(Collectors.groupingBy(
                            node -> leafOf.getOrDefault(node, ""), TreeMap::new, Collectors.toList()));
            astray.addAll(Objects.requireNonNullElse(byRealLeaf.remove(""), List.of()));
            byRealLeaf.values().stream()
                    .sorted(Comparator.comparingInt(group -> -group.size()))
                    .skip(1)
                    .forEach(astray::addAll);
        }
        return astray.isEmpty() ? "" : "; they disagree on " + HostList.brief(astray);
    }

    private static Map<String, String> leaves(Wiring wiring) {
        Map<String, String> leafOf = new HashMap<>();
        wiring.switches()
                .forEach(owner -> owner.attachments().forEach(cable -> leafOf.putIfAbsent(cable.node(), owner.name())));
        return leafOf;
    }

    /** A short host name and a full one are the same node, where only one node can be meant. */
    private Wiring withDefinedNames(Wiring wiring) {
        Map<String, List<String>> byShortName =
                nodes.keySet().stream().collect(Collectors.groupingBy(Draft::shortName));
        UnaryOperator<String> defined = name -> {
            List<String> matches = byShortName.getOrDefault(shortName(name), List.of());
            boolean same = !nodes.containsKey(name)
                    && matches.size() == 1
                    && (!name.contains(".") || !matches.get(0).contains("."));
            return same ? matches.get(0) : name;
        };
        return wiring.withSwitches(wiring.switches().stream()
                .map(owner -> owner.withAttachments(owner.attachments().stream()
                        .map(cable -> cable.withNode(defined.apply(cable.node())))
                        .toList()))
                .toList());
    }

    private static String shortName(String name) {
        return name.indexOf('.') > 0 ? name.substring(0, name.indexOf('.')) : name;
    }
}
