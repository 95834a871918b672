package org.placewright.model.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.HostList;

/** Which leaf each node is on. Nodes that are cabled to the same switches count as on one. */
final class Leaves {
    private static final int NONE = -1;

    private final int[] leafOf;
    private final List<String> names = new ArrayList<>();

    Leaves(NodeTable nodes, Fabric fabric) {
        Map<List<String>, Integer> known = new HashMap<>();
        leafOf = IntStream.range(0, nodes.size())
                .mapToObj(fabric::switchesOf)
                .mapToInt(switches -> switches.isEmpty() && fabric.hasSwitches()
                        ? NONE
                        : known.computeIfAbsent(switches, fresh -> {
                            names.add(HostList.fold(fresh));
                            return names.size() - 1;
                        }))
                .toArray();
    }

    boolean has(int node) {
        return leafOf[node] != NONE;
    }

    int count(int[] nodes) {
        return (int) of(nodes).count();
    }

    List<String> names(int[] nodes) {
        return of(nodes).mapToObj(names::get).toList();
    }

    /** For each number of leaves from 1 up, the most of these nodes that so many hold. */
    int[] capacities(BitSet nodes) {
        int[] sizes = new int[names.size()];
        nodes.stream().filter(this::has).forEach(node -> sizes[leafOf[node]]--);
        int[] sums = IntStream.of(sizes)
                .filter(size -> size < 0)
                .sorted()
                .map(size -> -size)
                .toArray();
        Arrays.parallelPrefix(sums, Integer::sum);
        return sums;
    }

    private IntStream of(int[] nodes) {
        return IntStream.of(nodes).map(node -> leafOf[node]).distinct();
    }
}
