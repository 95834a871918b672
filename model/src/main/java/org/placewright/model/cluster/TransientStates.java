package org.placewright.model.cluster;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;

/** Keeps what a simulation or a reading did to a cluster when its design is replaced. */
public final class TransientStates {
    private TransientStates() {}

    /**
     * A new design with the transient states of an earlier cluster. Where the designed state has changed, the new one
     * wins.
     */
    public static Cluster carriedOver(Cluster earlier, Cluster design) {
        Map<String, NodeSpec> transientStates = earlier.nodes().stream(
                        earlier.nodes().having(NodeSpec::hasTransientState))
                .collect(Collectors.toMap(Node::name, Node::spec));
        NodeTable nodes = design.nodes()
                .changedBy(
                        transientStates,
                        (spec, was) ->
                                spec.designed().equals(was.designed()) ? spec.withTransient(was.condition()) : spec);
        return design.withNodes(nodes).withTransientOutages(outages(earlier, design));
    }

    private static List<Outage> outages(Cluster earlier, Cluster design) {
        List<Outage> before = earlier.designedOutages();
        List<Outage> after = design.designedOutages();
        Set<Outage.Part> redesigned = Stream.concat(before.stream(), after.stream())
                .filter(outage -> before.contains(outage) != after.contains(outage))
                .map(Outage::part)
                .collect(Collectors.toSet());
        return Stream.concat(
                        earlier.outages().stream().filter(outage -> !redesigned.contains(outage.part())),
                        after.stream().filter(outage -> redesigned.contains(outage.part())))
                .toList();
    }
}
