package org.placewright.model.cluster;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.node.NodeSet;
import org.placewright.model.wiring.Switch;

/** HTCondor's groups, of which a node has one: the smallest sets that do not overlap or, with no sets, the leaf switches. */
public final class SchedulingGroups {
    private SchedulingGroups() {}

    /** By the name of the set or switch. */
    public static Map<String, NodeSet> of(Cluster cluster) {
        Map<String, NodeSet> groups = new LinkedHashMap<>();
        cluster.smallestDisjoint(cluster.sets()).forEach(set -> groups.put(set.name(), cluster.members(set)));
        BitSet taken = new BitSet();
        for (Switch leaf : cluster.sets().isEmpty() ? cluster.wiring().switches() : List.<Switch>of()) {
            NodeSet own = cluster.nodes().named(leaf.nodeNames()).filter(node -> !taken.get(node));
            own.stream().forEach(taken::set);
            if (!own.isEmpty()) {
                groups.put(leaf.name(), own);
            }
        }
        return groups;
    }
}
