package org.placewright.model.cluster;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeType;
import org.placewright.model.text.Names;

/** A cluster's node types: those that it declares, and one for each kind of hardware among its other nodes. Linear in the nodes. */
public final class NodeTypes {
    public record Entry(NodeType type, NodeSet nodes, boolean declared) {}

    private NodeTypes() {}

    public static List<Entry> of(Cluster cluster) {
        List<Entry> entries = new ArrayList<>();
        for (NodeType type : cluster.nodeTypes()) {
            entries.add(new Entry(
                    type, cluster.nodes().having(spec -> spec.type().equals(type.name())), true));
        }
        Set<String> taken =
                cluster.nodeTypes().stream().map(NodeType::name).collect(Collectors.toCollection(HashSet::new));
        undeclared(cluster).forEach((type, nodes) -> {
            String name = Names.unused(nameFor(type), taken::contains);
            taken.add(name);
            entries.add(new Entry(type.withName(name), NodeSet.of(nodes.stream().mapToInt(Integer::intValue)), false));
        });
        return entries;
    }

    public static Entry require(Cluster cluster, String name) {
        List<Entry> all = of(cluster);
        return all.stream()
                .filter(entry -> entry.type().name().equals(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "node type",
                        name,
                        all.stream().map(entry -> entry.type().name()).toList()));
    }

    /** Of nodes that differ only a little in memory, the smallest gives the type. */
    private static Map<NodeType, List<Integer>> undeclared(Cluster cluster) {
        Map<NodeSpec, NodeType> known = new HashMap<>();
        Map<NodeType, List<Integer>> exact = IntStream.range(0, cluster.nodes().size())
                .filter(node -> cluster.typeOf(cluster.nodes().get(node).spec()).isEmpty())
                .boxed()
                .collect(Collectors.groupingBy(
                        node -> known.computeIfAbsent(
                                cluster.nodes().get(node).spec(), spec -> NodeType.of("any", spec)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Map<List<?>, NodeType> latest = new HashMap<>();
        Map<NodeType, List<Integer>> joined = new LinkedHashMap<>();
        exact.entrySet().stream()
                .sorted(Comparator.comparingLong(same -> same.getKey().memory().forJobsMiB()))
                .forEach(same -> {
                    NodeType own = same.getKey();
                    NodeType type = latest.merge(
                            List.of(
                                    own.processors(),
                                    own.gpus(),
                                    own.weight(),
                                    own.memory().reservedMiB()),
                            own,
                            (smaller, next) -> smaller.describes(next) ? smaller : next);
                    joined.computeIfAbsent(type, any -> new ArrayList<>()).addAll(same.getValue());
                });
        return joined;
    }

    /** As {@code 64c-250g-4a100}. */
    private static String nameFor(NodeType type) {
        long gibibytes = (type.memory().forJobsMiB() + type.memory().reservedMiB() + 512) / 1024;
        return type.processors().cpus() + "c" + (gibibytes > 0 ? "-" + gibibytes + "g" : "")
                + type.gpus().stream()
                        .limit(1)
                        .map(gpu -> "-" + gpu.count() + (gpu.type().matches("[A-Za-z]\\w{0,20}") ? gpu.type() : "gpu"))
                        .collect(Collectors.joining());
    }
}
