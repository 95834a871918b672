package org.placewright.views.nodes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.text.Dates;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.views.common.Inputs;

/** A property of a node as text, how it sorts, and, if it can be typed, what the typed text does to a node. */
public record NodeColumn(
        String title,
        IntFunction<String> text,
        Comparator<Integer> order,
        Optional<Function<String, UnaryOperator<NodeSpec>>> editor) {
    public static List<NodeColumn> all(Cluster cluster, Fabric fabric, NodeUsage usage) {
        NodeTable nodes = cluster.nodes();
        List<NodeColumn> columns = new ArrayList<>(List.of(
                new NodeColumn("Node", node -> nodes.get(node).name(), Comparator.naturalOrder(), Optional.empty()),
                plain(
                        "State",
                        node -> state(
                                nodes.get(node),
                                usage.isDraining(nodes.get(node).health(), node))),
                plain("Job", node -> usage.labelOf(usage.mainJob(node))),
                plain(
                        "In use",
                        node -> usage.busy().contains(node) || usage.unknown().contains(node)
                                ? usage.describe(NodeSet.of(node))
                                : "")));
        nodes.kinds().forEach(kind -> columns.add(resource(nodes, kind)));
        columns.addAll(List.of(
                plain("Switch", node -> String.join(", ", fabric.switchesOf(node))),
                plain("Tags", node -> groupsOf(cluster, cluster.tags(), node)),
                plain("Queues", node -> groupsOf(cluster, cluster.queues(), node))));
        IntFunction<Condition> condition = node -> nodes.get(node).spec().condition();
        if (!nodes.having(spec -> spec.condition().hasOrigin()).isEmpty()) {
            columns.addAll(List.of(
                    plain("Reason", node -> condition.apply(node).reason()),
                    plain("Set by", node -> condition.apply(node).by().orElse("")),
                    plain(
                            "Since",
                            node -> condition
                                    .apply(node)
                                    .since()
                                    .map(Dates::local)
                                    .orElse(""))));
        }
        nodes.attributeNames().forEach(name -> columns.add(attribute(nodes, name)));
        return columns;
    }

    private static String state(Node node, Optional<Boolean> draining) {
        return node.health() == Health.NO_FABRIC
                ? Words.of(node.health())
                : node.spec().condition().state(draining);
    }

    static NodeColumn resource(NodeTable nodes, ResourceKind kind) {
        return new NodeColumn(
                kind.title(),
                node -> nodes.get(node).hardware().text(kind),
                Comparator.comparingLong(node -> nodes.get(node).hardware().amount(kind)),
                Optional.of(typed -> {
                    List<Amount> amounts =
                            Inputs.amounts(kind, kind.mayBeUnknown() && typed.equals(Words.UNKNOWN) ? "" : typed);
                    return spec -> spec.withHardware(spec.hardware().with(kind, amounts));
                }));
    }

    /** An empty text removes the attribute. */
    static NodeColumn attribute(NodeTable nodes, String name) {
        IntFunction<Optional<Attribute>> value =
                node -> Optional.ofNullable(nodes.get(node).spec().attributes().get(name));
        IntFunction<String> text =
                node -> value.apply(node).map(Attribute::typed).orElse("");
        Comparator<Integer> order = Comparator.<Integer>comparingDouble(
                        node -> value.apply(node).map(NodeColumn::magnitude).orElse(Double.NEGATIVE_INFINITY))
                .thenComparing(text::apply, NaturalOrder.NAMES);
        return new NodeColumn(name, text, order, Optional.of(typed -> {
            Attribute parsed = typed.isBlank() ? null : Attribute.parse(typed);
            return spec -> spec.withAttribute(name, parsed);
        }));
    }

    /** As a cell shows it, where an amount that is not known says so. */
    public String shown(int node) {
        String value = text.apply(node);
        return value.isEmpty()
                        && ResourceKind.DECLARED.stream()
                                .anyMatch(kind ->
                                        kind.mayBeUnknown() && kind.title().equals(title))
                ? Words.UNKNOWN
                : value;
    }

    /** Refuses a text that is no value of this column. */
    public Edit edit(List<String> nodes, String typed) {
        return NodeEdits.change(title, nodes, editor.orElseThrow().apply(typed));
    }

    private static double magnitude(Attribute value) {
        return value instanceof Attribute.Size size
                ? (double) size.bytes()
                : value instanceof Attribute.Quantity quantity
                        ? quantity.value().doubleValue()
                        : 0;
    }

    /** A sort asks for each text many times, so the texts are remembered. */
    private static NodeColumn plain(String title, IntFunction<String> text) {
        Map<Integer, String> known = new ConcurrentHashMap<>();
        return new NodeColumn(
                title,
                text,
                Comparator.comparing(node -> known.computeIfAbsent(node, text::apply), NaturalOrder.NAMES),
                Optional.empty());
    }

    private static String groupsOf(Cluster cluster, List<? extends NodeGroup> groups, int node) {
        return groups.stream()
                .filter(group -> cluster.members(group).contains(node))
                .map(NodeGroup::name)
                .collect(Collectors.joining(", "));
    }
}
