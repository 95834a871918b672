package org.placewright.model.format.clusterfile;

import java.time.Instant;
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
 * What a workspace stores beside a cluster's document, which has the present states: the designed ones, where they differ,
 * and what else a scheduler said of the present ones.
 */
public final class DesignedStates {
    public static final String KEY = "designed";

    private static final String DETAILS = "details";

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
        designed.putIfAny(DETAILS, details(nodes));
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

    private static Doc details(NodeTable nodes) {
        Map<Condition, List<String>> alike = nodes.stream(nodes.having(
                        spec -> !spec.condition().equals(spec.condition().healthAndReason())))
                .collect(Collectors.groupingBy(
                        node -> node.spec().condition(),
                        LinkedHashMap::new,
                        Collectors.mapping(Node::name, Collectors.toList())));
        return Doc.list(alike.entrySet().stream().map(same -> {
            Doc.Fields fields = Doc.mapping().put("names", HostList.fold(same.getValue()));
            same.getKey().by().ifPresent(user -> fields.put("by", user));
            same.getKey().since().ifPresent(time -> fields.put("since", time.toString()));
            return fields.putIfAny(
                    "flags",
                    Doc.texts(same.getKey().flags().stream()
                            .sorted()
                            .map(Words::of)
                            .toList()));
        }));
    }

    private static Cluster withDetails(Cluster cluster, List<Doc> details) {
        Map<String, Doc.Fields> byNode = new HashMap<>();
        details.stream()
                .map(Doc::asFields)
                .forEach(fields -> HostList.expand(fields.text("names")).forEach(name -> byNode.put(name, fields)));
        return byNode.isEmpty()
                ? cluster
                : cluster.withNodes(cluster.nodes()
                        .changedBy(
                                byNode,
                                (spec, fields) -> spec.withTransient(spec.condition()
                                        .withOrigin(
                                                fields.get("by").map(Doc::text),
                                                fields.get("since").map(time -> Instant.parse(time.text())))
                                        .withFlags(fields.items("flags").stream()
                                                .map(flag -> flag.asConstant(Condition.Flag.class))
                                                .collect(Collectors.toSet())))));
    }

    public static Cluster decode(Doc.Fields stored) {
        Doc.Fields document = new Doc.Fields(new LinkedHashMap<>(stored.fields()), stored.place());
        document.fields().remove(KEY);

        Doc.Fields designed = stored.get(KEY).map(Doc::asFields).orElse(Doc.mapping());
        Cluster present = withDetails(ClusterDecoder.decode(document, ""), designed.items(DETAILS));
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
