package org.placewright.model.format.clusterfile;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/**
 * What a workspace stores beside a cluster's document, which has the present states: the designed ones, where they differ.
 */
public final class DesignedStates {
    public static final String KEY = "designed";

    private DesignedStates() {}

    public static Doc.Fields encode(Cluster cluster) {
        NodeTable nodes = cluster.nodes();
        Doc.Fields designed = Doc.mapping()
                .putIfAny(
                        "nodes",
                        byState(nodes.stream(nodes.having(NodeSpec::hasTransientState))
                                .collect(Collectors.groupingBy(
                                        node -> node.spec().designed(),
                                        LinkedHashMap::new,
                                        Collectors.mapping(Node::name, Collectors.toList())))));
        if (!cluster.outages().equals(cluster.designedOutages())) {
            designed.put("outages", OutageCodec.encode(cluster.designedOutages()));
        }
        return ClusterEncoder.encode(cluster).putIfAny(KEY, designed);
    }

    private static Doc byState(Map<Condition, List<String>> nodes) {
        return Doc.list(nodes.entrySet().stream()
                .map(same -> Doc.mapping()
                        .put("names", HostList.fold(same.getValue()))
                        .put("state", Words.of(same.getKey().health()))
                        .put("reason", same.getKey().reason())));
    }

    public static Cluster decode(Doc.Fields stored) {
        Doc.Fields document = new Doc.Fields(new LinkedHashMap<>(stored.fields()), stored.place());
        document.fields().remove(KEY);
        Cluster present = ClusterDecoder.decode(document, "");
        Doc.Fields designed = stored.get(KEY).map(Doc::asFields).orElse(Doc.mapping());
        Map<String, Condition> states = new HashMap<>();
        for (Doc entry : designed.items("nodes")) {
            Doc.Fields fields = entry.asFields();
            Condition state = new Condition(fields.require("state").asConstant(Health.class), fields.text("reason"));
            HostList.expand(fields.text("names")).forEach(name -> states.put(name, state));
        }
        Cluster cluster = states.isEmpty()
                ? present
                : present.withNodes(present.nodes()
                        .changedBy(
                                states,
                                (spec, state) -> spec.withCondition(state).withTransient(spec.condition())));
        return designed.get("outages").isEmpty()
                ? cluster
                : cluster.withOutages(OutageCodec.decode(designed, cluster)).withTransientOutages(present.outages());
    }
}
