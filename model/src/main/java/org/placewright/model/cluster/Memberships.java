package org.placewright.model.cluster;

import java.util.IdentityHashMap;

/** Works out the nodes of each tag, queue and set of one cluster, once. */
final class Memberships {
    private final Cluster cluster;
    private final IdentityHashMap<NodeGroup, NodeSet> known = new IdentityHashMap<>();

    Memberships(Cluster cluster) {
        this.cluster = cluster;
    }

    synchronized NodeSet of(NodeGroup group) {
        NodeSet nodes = known.get(group);
        if (nodes == null) {
            nodes = resolve(group);
            known.put(group, nodes);
        }
        return nodes;
    }

    private NodeSet resolve(NodeGroup group) {
        if (group.members() instanceof Members.Listed listed) {
            return cluster.nodes().named(listed.names());
        }
        if (Rules.isCircular(cluster, group)) {
            return NodeSet.EMPTY;
        }
        return Selector.lenient(cluster).select(((Members.Rule) group.members()).selection());
    }
}
