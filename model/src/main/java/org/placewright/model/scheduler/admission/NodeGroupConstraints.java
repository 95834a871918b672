package org.placewright.model.scheduler.admission;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Hosts;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.SchedulingGroups;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.nodes.Region;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;

/** The groups of nodes that a request must, or would rather, lie within one of. */
final class NodeGroupConstraints {
    /** With no required group it may lie anywhere. The kind names them in a message. */
    record Groups(String kind, List<Region> required, List<Region> preferred) {}

    private record Keyed(NodeSet nodes, List<String> keys) {}

    private final Cluster cluster;
    private final NodeTable nodes;
    private final Map<Keyed, List<Region>> sets = new HashMap<>();

    NodeGroupConstraints(Cluster cluster) {
        this.cluster = cluster;
        nodes = cluster.nodes();
    }

    List<Region> alternatives(Request request, ResolvedQueue queue) {
        return request.option(JobOption.AllOnOneOf.class)
                .map(option -> option.alternatives().stream()
                        .map(one -> Region.of(
                                NodeFilter.plain(one),
                                NodeFilter.select(cluster, one).and(queue.nodes()),
                                nodes))
                        .toList())
                .orElse(List.of());
    }

    Groups of(Request request, ResolvedQueue queue, List<NodeFilter> filters) {
        List<Region> alternatives = alternatives(request, queue);
        Optional<JobOption.InSchedulingGroup> scheduling = request.option(JobOption.InSchedulingGroup.class);
        if (scheduling.isPresent()) {
            List<Region> groups = SchedulingGroups.of(cluster).entrySet().stream()
                    .map(group -> Region.of(group.getKey(), group.getValue(), nodes))
                    .toList();
            if (groups.isEmpty() && !scheduling.get().orAnywhere()) {
                throw new UnsatisfiableRequest(
                        Reason.Code.NO_GROUP_FITS,
                        "it wants a scheduling group, and the cluster has no sets or switches to be one");
            }
            return scheduling.get().orAnywhere()
                    ? new Groups("", List.of(), groups)
                    : new Groups("scheduling group", groups, List.of());
        }
        List<Region> placementSets = placementSets(request, queue, filters);
        if (placementSets.isEmpty()) {
            return new Groups(
                    "of its alternatives",
                    alternatives,
                    cluster.setsWithKey(PlacementSet.BLOCK_KEY).stream()
                            .map(block -> Region.of(block.name(), cluster.members(block), nodes))
                            .toList());
        }
        return new Groups("placement set", common(placementSets, alternatives), List.of());
    }

    /** The groups, cut down to what is connected, smallest first. */
    List<Region> cut(List<Region> groups, Connectivity connectivity) {
        List<Region> parts = connectivity.splitParts().isEmpty()
                ? List.of()
                : Stream.concat(
                                connectivity.splitParts().stream(),
                                Stream.of(NodeSet.of(connectivity.cutOff().stream())))
                        .map(part -> Region.of("", part, nodes))
                        .toList();
        return common(groups, parts).stream().sorted(Region.SMALLEST_FIRST).toList();
    }

    List<Region> preferredWithin(Groups groups, Connectivity connectivity) {
        return groups.preferred().isEmpty()
                ? List.of()
                : cut(common(groups.preferred(), groups.required()), connectivity);
    }

    /** No groups stand for no restriction, so groups that exclude each other leave one that is empty. */
    private List<Region> common(List<Region> some, List<Region> others) {
        if (some.isEmpty() || others.isEmpty()) {
            return some.isEmpty() ? others : some;
        }
        List<Region> both = some.stream()
                .flatMap(one -> others.stream()
                        .filter(other -> one.nodes().intersects(other.nodes()))
                        .map(other -> Region.of(one.name(), one.nodes().and(other.nodes()), nodes)))
                .toList();
        return both.isEmpty() ? List.of(Region.of(some.get(0).name(), NodeSet.EMPTY, nodes)) : both;
    }

    /** The placement sets of a queue's nodes that a request goes by. It is empty if there is no grouping for it. */
    Optional<List<Region>> allSets(Request request, ResolvedQueue queue) {
        List<String> stated = queue.get(Settings.SET_KEYS);
        List<String> keys = request.option(JobOption.InGroup.class)
                .map(option -> List.of(option.key()))
                .orElseGet(() -> queue.placement() == Placement.SETS
                        ? (stated.isEmpty() ? cluster.setKeys() : stated)
                        : List.of());
        if (keys.isEmpty() || request.option(JobOption.InReservation.class).isPresent()) {
            return Optional.empty();
        }
        if (request.option(JobOption.InGroup.class).isPresent()
                && cluster.setsWithKey(keys.get(0)).isEmpty()
                && !nodes.attributeNames().contains(keys.get(0))
                && !keys.get(0).matches("host|vnode|" + PlacementSet.DEFAULT_KEY)) {
            throw new UnsatisfiableRequest(
                    Reason.Code.UNKNOWN_NAME,
                    Names.unknown(
                                    "set key or attribute to group by,",
                                    keys.get(0),
                                    Stream.concat(cluster.setKeys().stream(), nodes.attributeNames().stream())
                                            .toList())
                            .reason());
        }
        return Optional.of(sets.computeIfAbsent(
                new Keyed(queue.nodes(), keys),
                keyed -> keys.stream()
                        .flatMap(key -> setsOf(key, queue, queue.get(Settings.ONLY_EXPLICIT_SETS)))
                        .toList()));
    }

    /** PBS's rule: a job waits for the sets whose totals hold it, and only one that fits no set's totals may span them. */
    private List<Region> placementSets(Request request, ResolvedQueue queue, List<NodeFilter> filters) {
        Optional<List<Region>> all = allSets(request, queue);
        List<Region> holding = all.map(some ->
                        some.stream().filter(totalsHold(request, filters)).toList())
                .orElse(List.of());
        if (all.isPresent() && holding.isEmpty() && !queue.get(Settings.SPAN_SETS)) {
            throw new UnsatisfiableRequest(
                    Reason.Code.NO_GROUP_FITS,
                    "it does not fit in the largest placement set, and may not span sets"
                            + (request.needsWholeNodes()
                                    ? " (OpenPBS 23.06 may let an exclusive job span them all the same)"
                                    : ""));
        }
        return holding;
    }

    private Stream<Region> setsOf(String key, ResolvedQueue queue, boolean onlyExplicit) {
        Map<String, NodeSet> groups = new LinkedHashMap<>();
        cluster.setsWithKey(key).forEach(set -> groups.put(set.value(), cluster.members(set)));
        if (groups.isEmpty()) {
            Map<String, List<Integer>> byValue = new TreeMap<>(NaturalOrder.NAMES);
            queue.nodes().stream()
                    .forEach(node -> valuesOf(key, nodes.get(node))
                            .forEach(value -> byValue.computeIfAbsent(value, name -> new ArrayList<>())
                                    .add(node)));
            byValue.forEach((value, members) ->
                    groups.put(value, NodeSet.of(members.stream().mapToInt(Integer::intValue))));
        }
        if (groups.isEmpty() && key.equals(PlacementSet.DEFAULT_KEY)) {
            cluster.wiring().switches().forEach(leaf -> groups.put(leaf.name(), nodes.named(leaf.nodeNames())));
        }
        if (!onlyExplicit) {
            groups.put("\"\"", queue.nodes().minus(NodeSet.union(groups.values().stream())));
        }
        return groups.entrySet().stream()
                .map(group ->
                        Region.of(key + "=" + group.getKey(), group.getValue().and(queue.nodes()), nodes))
                .filter(set -> !set.nodes().isEmpty());
    }

    private static List<String> valuesOf(String key, Node node) {
        Attribute value = node.spec().attributes().get(key);
        if (value == null) {
            return key.matches("host|vnode")
                    ? List.of(key.equals("host") ? Hosts.nameOf(node) : node.name())
                    : List.of();
        }
        return value instanceof Attribute.Several several ? several.values() : List.of(value.text());
    }

    /** A coarse test, as in PBS: sums of resources, and each chunk's conditions met by some node. */
    private Predicate<Region> totalsHold(Request request, List<NodeFilter> filters) {
        List<Chunk> chunks = request.chunks();
        Resources needed = Chunk.total(chunks);
        long apart = chunks.stream()
                .filter(chunk -> chunk.unit() == Chunk.Unit.NODE)
                .mapToLong(Chunk::count)
                .sum();
        List<NodeSet> suitable = filters.stream()
                .map(filter -> filter.steps().get(filter.steps().size() - 2).left())
                .distinct()
                .toList();
        return set -> set.totals().covers(needed)
                && set.nodes().size() >= apart
                && suitable.stream().allMatch(set.nodes()::intersects);
    }
}
