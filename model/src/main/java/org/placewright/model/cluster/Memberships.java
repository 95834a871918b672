package org.placewright.model.cluster;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.placewright.model.node.NodeSet;
import org.placewright.model.selection.Selection;

/** Works out the nodes of each tag, queue and set of one cluster, once. Rules may build on rules to any depth. */
final class Memberships {
    private final Cluster cluster;
    private final IdentityHashMap<NodeGroup, NodeSet> known = new IdentityHashMap<>();
    private @Nullable Set<Selection> circular;

    Memberships(Cluster cluster) {
        this.cluster = cluster;
    }

    synchronized NodeSet of(NodeGroup group) {
        NodeSet nodes = known.get(group);
        if (nodes != null) {
            return nodes;
        }
        // What a rule uses is worked out before it, so that a long chain does not fill the stack.
        Deque<NodeGroup> open = new ArrayDeque<>(List.of(group));
        while (!open.isEmpty()) {
            NodeGroup next = open.getFirst();
            List<NodeGroup> needed = isCircular(next)
                    ? List.of()
                    : Rules.usedBy(cluster, next).stream()
                            .filter(used -> !known.containsKey(used))
                            .toList();
            needed.forEach(open::push);
            if (needed.isEmpty() && !known.containsKey(open.pop())) {
                known.put(next, resolve(next));
            }
        }
        return Objects.requireNonNull(known.get(group));
    }

    synchronized boolean isCircular(NodeGroup group) {
        if (Rules.usedBy(cluster, group).isEmpty()) {
            return false;
        }
        if (circular == null) {
            circular = Rules.circular(cluster);
        }
        return circular.contains(group.selection());
    }

    private NodeSet resolve(NodeGroup group) {
        if (group.members() instanceof Members.Listed listed) {
            return cluster.nodes().named(listed.names());
        }
        if (isCircular(group)) {
            return NodeSet.EMPTY;
        }
        return Selector.lenient(cluster).select(((Members.Rule) group.members()).selection());
    }
}
