package org.placewright.model.check;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.Words;

/**
 * Something that unhealthy nodes share, such as a switch: the unhealthy nodes that have it, and how many nodes have it
 * in all.
 */
public record CommonCause(String label, NodeSet unhealthy, int size) {
    private static final int MAX_CAUSES = 6;

    /**
     * The switches, racks, tags, sets and attribute values that best tell the unhealthy nodes from the others. The score is
     * the F-measure of "it has this" as a test for "it is unhealthy", so something that every node has counts for
     * nothing. Linear in all memberships.
     */
    public static List<CommonCause> among(Cluster cluster, NodeSet unhealthy) {
        NodeTable nodes = cluster.nodes();
        Map<String, NodeSet> groups = new LinkedHashMap<>();
        cluster.wiring().switches().forEach(sw -> groups.put("switch " + sw.name(), nodes.named(sw.nodeNames())));
        cluster.racks().contents().forEach((rack, things) -> groups.put("rack " + rack, nodes.named(things)));
        Stream.concat(cluster.tags().stream(), cluster.sets().stream())
                .forEach(group -> groups.put(group.kind() + " " + group.name(), cluster.members(group)));
        nodes.stream(unhealthy)
                .flatMap(node -> node.spec().attributes().entrySet().stream())
                .collect(Collectors.groupingBy(entry -> entry, LinkedHashMap::new, Collectors.counting()))
                .forEach((attribute, count) -> {
                    if (count > 1) {
                        groups.putIfAbsent(
                                attribute.getKey() + " " + attribute.getValue().text(),
                                nodes.where(node -> attribute
                                        .getValue()
                                        .equals(node.spec().attributes().get(attribute.getKey()))));
                    }
                });
        return groups.entrySet().stream()
                .map(group -> new CommonCause(
                        group.getKey(),
                        group.getValue().and(unhealthy),
                        group.getValue().size()))
                .filter(cause -> cause.unhealthy.size() > 1
                        && (long) cause.unhealthy.size() * nodes.size() > (long) unhealthy.size() * cause.size)
                .sorted(Comparator.<CommonCause>comparingDouble(
                                cause -> -(double) cause.unhealthy.size() / (cause.size + unhealthy.size()))
                        .thenComparing(cause -> !cause.label.startsWith("rack ")))
                .limit(MAX_CAUSES)
                .toList();
    }

    /** The nodes that are down, or whose adapter is. A drain is someone's choice, and has no cause to find. */
    public static NodeSet failed(Cluster cluster) {
        return cluster.nodes()
                .where(node -> (node.health() == Health.DOWN || node.health() == Health.NO_FABRIC)
                        && !node.spec().condition().flags().contains(Condition.Flag.FUTURE));
    }

    @Override
    public String toString() {
        return label + ": " + Words.number(unhealthy.size()) + " of its " + Words.count(size, "node");
    }
}
