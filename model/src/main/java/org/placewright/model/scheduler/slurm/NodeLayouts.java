package org.placewright.model.scheduler.slurm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;

/** The layout of every node. A cluster has few distinct ones, so what depends only on the layout is worked out once for each. */
public final class NodeLayouts {
    private final List<NodeLayout> distinct = new ArrayList<>();
    private final List<BitSet> nodesWith = new ArrayList<>();
    private final int[] indexOf;
    private final NodeTable withGres;

    NodeLayouts(NodeTable nodes) {
        indexOf = new int[nodes.size()];
        IdentityHashMap<NodeSpec, Integer> ofSpec = new IdentityHashMap<>();
        Map<NodeLayout, Integer> indexes = new HashMap<>();
        for (int node = 0; node < indexOf.length; node++) {
            indexOf[node] = ofSpec.computeIfAbsent(
                    nodes.get(node).spec(),
                    spec -> indexes.computeIfAbsent(NodeLayout.of(spec), layout -> {
                        distinct.add(layout);
                        nodesWith.add(new BitSet());
                        return distinct.size() - 1;
                    }));
            nodesWith.get(indexOf[node]).set(node);
        }
        NodeSet more =
                NodeSet.of(where(layout -> layout.hardware().resources().kinds().anyMatch(ResourceKind::isGres)));
        withGres = more.isEmpty()
                ? nodes
                : nodes.changed(
                        more, spec -> spec.withHardware(NodeLayout.of(spec).hardware()));
    }

    public List<NodeLayout> distinct() {
        return distinct;
    }

    /** Its place among the {@link #distinct} ones. */
    public int indexOf(int node) {
        return indexOf[node];
    }

    public NodeLayout of(int node) {
        return distinct.get(indexOf[node]);
    }

    /** A new set. */
    public BitSet where(Predicate<NodeLayout> test) {
        BitSet nodes = new BitSet();
        for (int at = 0; at < distinct.size(); at++) {
            if (test.test(distinct.get(at))) {
                nodes.or(nodesWith.get(at));
            }
        }
        return nodes;
    }

    /** Any node that has the layout at this place. */
    public int example(int index) {
        return nodesWith.get(index).nextSetBit(0);
    }

    /** The same nodes at the same indexes, whose hardware also has the site's own generic resources. */
    public NodeTable withGres() {
        return withGres;
    }
}
