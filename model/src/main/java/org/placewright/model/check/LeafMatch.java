package org.placewright.model.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Compares how two descriptions of a network group the nodes, whatever they call their switches. */
public final class LeafMatch {
    private LeafMatch() {}

    /** The nodes that {@code real} lacks, or has on another switch than most of their leaf in {@code described}. */
    public static List<String> misplacedNodes(Wiring described, Wiring real) {
        Map<String, List<String>> realLeaves = of(real);
        List<String> misplacedNodes = new ArrayList<>();
        for (Switch leaf : described.switches()) {
            String counterpart = counterpart(leaf, realLeaves).orElse("");
            leaf.nodeNames().stream()
                    .filter(node -> !realLeaves.getOrDefault(node, List.of()).contains(counterpart))
                    .forEach(misplacedNodes::add);
        }
        return misplacedNodes;
    }

    /** The switches that each node is cabled to. */
    static Map<String, List<String>> of(Wiring wiring) {
        Map<String, List<String>> leaves = new HashMap<>();
        wiring.switches()
                .forEach(sw -> sw.nodeNames()
                        .forEach(node -> leaves.computeIfAbsent(node, name -> new ArrayList<>())
                                .add(sw.name())));
        return leaves;
    }

    /** The other side's switch that holds most of this leaf's nodes; among equals, the one of the same name. */
    static Optional<String> counterpart(Switch leaf, Map<String, List<String>> otherLeaves) {
        return leaf.nodeNames().stream()
                .flatMap(node -> otherLeaves.getOrDefault(node, List.of()).stream())
                .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<String, Long>comparingByValue()
                        .thenComparing(entry -> entry.getKey().equals(leaf.name())))
                .map(Map.Entry::getKey);
    }
}
