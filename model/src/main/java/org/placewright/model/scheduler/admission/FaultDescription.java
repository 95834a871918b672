package org.placewright.model.scheduler.admission;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** What is wrong with some nodes, in words. */
public final class FaultDescription {
    private FaultDescription() {}

    /** Those in the given states, by their condition, though one that is up counts only if it takes no jobs; failing any, the outages of the fabric that may concern them. */
    public static String of(Cluster cluster, NodeSet nodes, Health... states) {
        List<String> conditions = cluster.nodes().stream(nodes)
                .filter(node -> List.of(states).contains(node.health())
                        && !(node.health() == Health.UP
                                && node.spec().condition().takesJobs()))
                .collect(Collectors.groupingBy(
                        node -> node.spec().condition().withoutOrigin(),
                        LinkedHashMap::new,
                        Collectors.mapping(Node::name, Collectors.toList())))
                .entrySet()
                .stream()
                .map(same -> HostList.brief(same.getValue())
                        + (same.getValue().size() == 1 ? " is " : " are ")
                        + same.getKey())
                .toList();
        List<String> outages = cluster.outages().stream()
                .filter(outage -> !(outage.part() instanceof Outage.OfAdapter adapter)
                        || nodes.contains(cluster.nodes().indexOf(adapter.node())))
                .map(Outage::toString)
                .toList();
        return Words.some(conditions.isEmpty() ? outages : conditions, 3);
    }
}
