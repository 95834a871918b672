package org.placewright.model.status;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeTable;

/**
 * Nodes that are not simply up, and are alike in that.
 *
 * @param draining whether they are drained and still run a job; empty if that is not known
 */
public record UnavailableNodes(Condition condition, Optional<Boolean> draining, List<String> names) {
    /** A node that is only powered down takes jobs, and is not among them. */
    public static List<UnavailableNodes> of(NodeTable nodes, NodeUsage usage) {
        Map<UnavailableNodes, List<String>> alike = new LinkedHashMap<>();
        nodes
                .having(spec -> spec.condition().health() != Health.UP
                        || !spec.condition().takesJobs())
                .stream()
                .forEach(node -> alike.computeIfAbsent(
                                new UnavailableNodes(
                                        nodes.get(node).spec().condition(),
                                        usage.isDraining(nodes.get(node).health(), node),
                                        List.of()),
                                any -> new ArrayList<>())
                        .add(nodes.get(node).name()));
        return alike.entrySet().stream()
                .map(same -> new UnavailableNodes(same.getKey().condition, same.getKey().draining, same.getValue()))
                .toList();
    }

    /** The state with its reason, and who set it and when. */
    public String describe() {
        return condition.describe(draining);
    }
}
