package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.node.NodeSet;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;

/**
 * Who may use a node, for a scheduler that has no queues: whoever one of its queues admits. A queue whose restriction is more than
 * a list of users counts as admitting nobody.
 *
 * @param causes the settings that restrict the node's queues
 */
public record NodeAccess(NavigableSet<String> users, NavigableSet<String> causes) {
    /** By index, the nodes that only restricted queues reach. It costs the queues times the nodes. */
    public static Map<Integer, NodeAccess> ofRestricted(Cluster cluster) {
        Map<Integer, NodeAccess> restricted = new TreeMap<>();
        List<NodeSet> open = new ArrayList<>();
        for (Queue queue : cluster.queues().isEmpty() ? List.of(Queue.IMPLICIT) : cluster.queues()) {
            List<AccessRestriction> restrictions = Stream.of(
                            queue.passthrough(), cluster.settings().passthrough())
                    .flatMap(passthrough -> AccessRestriction.in(passthrough).stream())
                    .toList();
            if (ExportTranslation.reachedFrom(queue, cluster).anyMatch(ExportTranslation::admitsOnlySome)) {
                continue;
            }
            if (restrictions.isEmpty()) {
                if (queue.is(Settings.ENABLED)) {
                    open.add(cluster.members(queue));
                }
            } else {
                NodeAccess access = of(restrictions, queue);
                cluster.members(queue).stream().forEach(node -> restricted.merge(node, access, NodeAccess::or));
            }
        }
        NodeSet.union(open.stream()).stream().forEach(restricted::remove);
        cluster
                .nodes()
                .having(spec -> spec.passthrough()
                        .of(PassthroughSettings.Dialect.TORQUE)
                        .containsKey("acl"))
                .stream()
                .forEach(node -> restricted.put(node, new NodeAccess(new TreeSet<>(), new TreeSet<>(List.of("acl")))));
        return restricted;
    }

    private static NodeAccess of(List<AccessRestriction> restrictions, Queue queue) {
        List<List<String>> lists = restrictions.stream()
                .map(restriction -> restriction
                        .names()
                        .filter(any -> restriction.kind() == AccessRestriction.Kind.USERS && queue.is(Settings.ENABLED))
                        .orElse(List.of()))
                .toList();
        NavigableSet<String> users = new TreeSet<>(lists.get(0));
        lists.forEach(users::retainAll);
        return new NodeAccess(
                users,
                restrictions.stream().map(AccessRestriction::setting).collect(Collectors.toCollection(TreeSet::new)));
    }

    private NodeAccess or(NodeAccess other) {
        return equals(other) ? this : new NodeAccess(union(users, other.users), union(causes, other.causes));
    }

    private static NavigableSet<String> union(Set<String> one, Set<String> other) {
        return Stream.concat(one.stream(), other.stream()).collect(Collectors.toCollection(TreeSet::new));
    }
}
