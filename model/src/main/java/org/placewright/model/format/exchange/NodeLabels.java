package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.NodeSet;

/** The groups that each node is in, for targets that write them node by node. Nodes in the same groups share one list. */
public final class NodeLabels {
    private final List<List<String>> labels;

    public NodeLabels(Cluster cluster) {
        labels = new ArrayList<>(Collections.nCopies(cluster.nodes().size(), List.of()));
    }

    /** Every spelling of every tag. */
    public static NodeLabels ofTags(Cluster cluster, LegalNames names) {
        NodeLabels tags = new NodeLabels(cluster);
        cluster.tags()
                .forEach(
                        tag -> tag.spellings().forEach(spelling -> tags.add(names.of(spelling), cluster.members(tag))));
        return tags;
    }

    public void add(String label, NodeSet nodes) {
        IdentityHashMap<List<String>, List<String>> longer = new IdentityHashMap<>();
        nodes.stream()
                .forEach(node -> labels.set(
                        node,
                        longer.computeIfAbsent(
                                labels.get(node),
                                old -> Stream.concat(old.stream(), Stream.of(label))
                                        .distinct()
                                        .toList())));
    }

    public List<String> of(int node) {
        return labels.get(node);
    }
}
