package org.placewright.views.nodes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Gpu;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.status.NodeUsage;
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
                plain("State", node -> Words.of(nodes.get(node).health())),
                plain("Job", node -> usage.labelOf(usage.mainJob(node))),
                plain("In use", node -> usage.cores(node) == 0 ? "" : Integer.toString(usage.cores(node))),
                cores(nodes),
                memory(nodes),
                gpus(nodes),
                plain("Switch", node -> String.join(", ", fabric.switchesOf(node))),
                plain("Tags", node -> groupsOf(cluster, cluster.tags(), node)),
                plain("Queues", node -> groupsOf(cluster, cluster.queues(), node))));
        nodes.attributeNames().forEach(name -> columns.add(attribute(nodes, name)));
        return columns;
    }

    static NodeColumn cores(NodeTable nodes) {
        return hardware(
                "Cores",
                nodes,
                hardware -> Integer.toString(hardware.cores()),
                Hardware::cores,
                Inputs::cores,
                Hardware::withCores);
    }

    static NodeColumn memory(NodeTable nodes) {
        return hardware(
                "Memory", nodes, Inputs::memoryText, Hardware::memoryMiB, Inputs::memory, Hardware::withMemoryMiB);
    }

    static NodeColumn gpus(NodeTable nodes) {
        return hardware(
                "GPUs",
                nodes,
                hardware -> Gpu.format(hardware.gpus()),
                Hardware::gpuCount,
                Gpu::parseList,
                Hardware::withGpus);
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

    private static <T> NodeColumn hardware(
            String title,
            NodeTable nodes,
            Function<Hardware, String> text,
            ToLongFunction<Hardware> key,
            Function<String, T> parser,
            BiFunction<Hardware, T, Hardware> set) {
        return new NodeColumn(
                title,
                node -> text.apply(nodes.get(node).hardware()),
                Comparator.comparingLong(node -> key.applyAsLong(nodes.get(node).hardware())),
                Optional.of(typed -> {
                    T value = parser.apply(typed);
                    return spec -> spec.withHardware(set.apply(spec.hardware(), value));
                }));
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
