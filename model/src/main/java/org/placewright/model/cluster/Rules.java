package org.placewright.model.cluster;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the rules of a cluster refer to. */
public final class Rules {
    /** Rules may build on rules to this depth; a longer chain is treated as a circle. */
    private static final int MAX_CHAIN = 64;

    private Rules() {}

    /** The tag, queue or set that one term of a selection stands for. */
    public static Optional<NodeGroup> target(Cluster cluster, Selection term) {
        if (!(term instanceof Selection.Named named)) {
            return Optional.empty();
        }
        Optional<? extends NodeGroup> found = switch (named.space()) {
            case ANY, TAG -> cluster.tag(named.name());
            case QUEUE -> cluster.queue(named.name());
            case SET -> cluster.set(named.name());
            case NODE, SWITCH, STATE -> Optional.empty();
        };
        return found.map(NodeGroup.class::cast);
    }

    public static List<NodeGroup> targets(Cluster cluster, Selection selection) {
        return selection.terms().flatMap(term -> target(cluster, term).stream()).toList();
    }

    /** The groups that this group's rule names. */
    public static List<NodeGroup> usedBy(Cluster cluster, NodeGroup group) {
        return group.members() instanceof Members.Rule rule ? targets(cluster, rule.selection()) : List.of();
    }

    /** The groups whose rules name this one. */
    public static List<NodeGroup> usersOf(Cluster cluster, NodeGroup group) {
        return cluster.groups()
                .all()
                .filter(user -> usedBy(cluster, user).stream().anyMatch(used -> same(used, group)))
                .toList();
    }

    /** Whether a rule depends on itself, directly or through others. */
    public static boolean isCircular(Cluster cluster, NodeGroup group) {
        List<NodeGroup> frontier = List.of(group);
        Set<Selection> seen = new HashSet<>();
        for (int depth = 0; depth < MAX_CHAIN && !frontier.isEmpty(); depth++) {
            frontier = frontier.stream()
                    .flatMap(user -> usedBy(cluster, user).stream())
                    .filter(used -> seen.add(used.selection()))
                    .toList();
            if (seen.contains(group.selection())) {
                return true;
            }
        }
        return !frontier.isEmpty();
    }

    public static boolean same(NodeGroup one, NodeGroup other) {
        return one.selection().equals(other.selection());
    }
}
