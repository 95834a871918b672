package org.placewright.model.check;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.Doubt;
import org.placewright.model.node.NodeType;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;

/** What could not be built as it is drawn, and the figures of node types that are probably slips. */
record HardwareChecks(Cluster cluster) {
    Stream<Problem> run() {
        return Stream.of(
                        overfullSwitches(),
                        overfullNodes(),
                        cluster.nodeTypes().stream()
                                .flatMap(type -> Doubt.about(type).stream()
                                        .map(doubt -> Problem.of(
                                                Problem.Code.DOUBTFUL_NODE_TYPE,
                                                "in node type " + Words.quote(type.name()) + ", " + doubt.question(),
                                                List.of()))))
                .flatMap(problems -> problems);
    }

    private Stream<Problem> overfullSwitches() {
        return cluster.wiring().freePorts().entrySet().stream()
                .filter(free -> free.getValue() < 0)
                .map(free -> {
                    int ports = cluster.wiring().require(free.getKey()).ports().count();
                    return Problem.of(
                                    Problem.Code.TOO_MANY_CABLES,
                                    "switch " + Words.quote(free.getKey()) + " has " + Words.count(ports, "port")
                                            + ", and " + Words.count(ports - free.getValue(), "cable"),
                                    List.of())
                            .at(List.of(free.getKey()));
                });
    }

    private Stream<Problem> overfullNodes() {
        List<NodeType> types =
                cluster.nodeTypes().stream().filter(type -> type.adapters() > 0).toList();
        if (types.isEmpty()) {
            return Stream.empty();
        }
        Map<String, Long> cables = cluster.wiring().switches().stream()
                .flatMap(sw -> sw.attachments().stream())
                .collect(Collectors.groupingBy(Attachment::node, Collectors.counting()));
        return types.stream().flatMap(type -> {
            List<String> nodes = cluster.nodes()
                    .names(cluster.nodes()
                            .where(node -> node.spec().type().equals(type.name())
                                    && cables.getOrDefault(node.name(), 0L) > type.adapters()));
            return nodes.isEmpty()
                    ? Stream.empty()
                    : Stream.of(Problem.of(
                            Problem.Code.TOO_MANY_CABLES,
                            "a node of type " + Words.quote(type.name()) + " has "
                                    + Words.count(type.adapters(), "adapter") + ", and more cables lead to "
                                    + HostList.brief(nodes),
                            nodes));
        });
    }
}
