package org.placewright.model.check;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.Words;

/** Something that unwell nodes share: how many of them have it, and how many nodes have it in all. */
public record CommonCause(String label, NodeSet unwell, int size) {
    private static final int MOST = 6;

    /**
     * The switches, tags, sets and attribute values that tell the unwell nodes from the others best. The score is the F-measure
     * of "it has this" as a test for "it is unwell", so something that every node has counts for nothing. Linear in all memberships.
     */
    public static List<CommonCause> among(Cluster cluster, NodeSet unwell) {
        NodeTable nodes = cluster.nodes();
        Map<String, NodeSet> groups = new LinkedHashMap<>();
        cluster.wiring()
                .switches()
                .forEach(owner -> groups.put("switch " + owner.name(), nodes.named(owner.nodeNames())));
        Stream.concat(cluster.tags().stream(), cluster.sets().stream())
                .forEach(group -> groups.put(group.kind() + " " + group.name(), cluster.members(group)));
        nodes.stream(unwell)
                .flatMap(node -> node.spec().attributes().entrySet().stream())
                .collect(Collectors.groupingBy(entry -> entry, LinkedHashMap::new, Collectors.counting()))
                .forEach((attribute, count) -> {
                    if (count > 1) {
                        groups.put(
                                attribute.getKey() + " " + attribute.getValue().text(),
                                nodes.where(node -> attribute
                                        .getValue()
                                        .equals(node.spec().attributes().get(attribute.getKey()))));
                    }
                });
        return groups.entrySet().stream()
                .map(group -> new CommonCause(
                        group.getKey(),
                        group.getValue().and(unwell),
                        group.getValue().size()))
                .filter(cause -> cause.unwell.size() > 1
                        && (long) cause.unwell.size() * nodes.size() > (long) unwell.size() * cause.size)
                .sorted(Comparator.comparingDouble(
                        cause -> -(double) cause.unwell.size() / (cause.size + unwell.size())))
                .limit(MOST)
                .toList();
    }

    /** The nodes that are down, or whose adapter is. A drain is someone's choice, and has no cause to find. */
    public static NodeSet failed(Cluster cluster) {
        return cluster.nodes().where(node -> node.health() == Health.DOWN || node.health() == Health.NO_FABRIC);
    }

    @Override
    public String toString() {
        return label + ": " + Words.number(unwell.size()) + " of its " + Words.count(size, "node");
    }
}
