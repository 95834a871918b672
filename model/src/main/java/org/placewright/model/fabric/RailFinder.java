package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.wiring.Attachment;

/**
 * Recognises rails from the nodes' cables. Two leaves are of one unit if most of their nodes with several leaves are on both, which a
 * few wrong cables do not change. A node belongs to the unit that has most of its cables. It costs the cables, and the square of the
 * rails for each different set of leaves that a node has.
 */
final class RailFinder {
    /** With a smaller share of the nodes' cables in units, they are only some servers with two cables. */
    private static final double LEAST_SHARE = 0.2;

    private record Pair(int one, int other) {}

    private final SwitchGraph graph;
    private final SortedMap<Integer, List<Integer>> leavesOfNode = new TreeMap<>();

    private RailFinder(SwitchGraph graph) {
        this.graph = graph;
        for (int s = 0; s < graph.size(); s++) {
            for (int node : graph.nodes(s)) {
                leavesOfNode.computeIfAbsent(node, any -> new ArrayList<>()).add(s);
            }
        }
    }

    static Rails of(SwitchGraph graph) {
        return graph.isDeclared() || !hasNodeOnSeveral(graph) ? Rails.NONE : new RailFinder(graph).find();
    }

    private static boolean hasNodeOnSeveral(SwitchGraph graph) {
        BitSet seen = new BitSet();
        for (int s = 0; s < graph.size(); s++) {
            for (int node : graph.nodes(s)) {
                if (seen.get(node)) {
                    return true;
                }
                seen.set(node);
            }
        }
        return false;
    }

    private Rails find() {
        List<List<Integer>> groups = leavesOfUnits().stream()
                .filter(leaves -> shareOnSeveral(leaves) * 3 >= 1)
                .toList();
        long inUnits = groups.stream()
                .flatMap(List::stream)
                .mapToLong(leaf -> graph.nodes(leaf).length)
                .sum();
        if (inUnits
                        < LEAST_SHARE
                                * leavesOfNode.values().stream()
                                        .mapToInt(List::size)
                                        .sum()
                || groups.stream()
                        .noneMatch(leaves -> shareOnSeveral(leaves) * 2 > 1 && graph.nodes(leaves.get(0)).length > 1)) {
            return Rails.NONE;
        }
        List<SortedSet<Integer>> nodes = nodesOf(groups);
        List<Integer> order = IntStream.range(0, groups.size())
                .filter(at -> !nodes.get(at).isEmpty())
                .boxed()
                .sorted(Comparator.comparing(at -> nodes.get(at).stream()
                        .filter(this::isOnSeveral)
                        .findFirst()
                        .orElse(0)))
                .toList();
        List<List<Integer>> leaves =
                order.stream().map(groups::get).map(this::byAdapter).toList();
        List<String> adapters = usualAdapters(leaves);
        List<String> names = names(leaves);
        return new Rails(
                IntStream.range(0, order.size())
                        .mapToObj(at -> new Rails.Unit(
                                names.get(at),
                                ints(leaves.get(at)),
                                rails(leaves.get(at), adapters),
                                ints(nodes.get(order.get(at)))))
                        .toList(),
                adapters);
    }

    private boolean isOnSeveral(int node) {
        return leavesOfNode.getOrDefault(node, List.of()).size() > 1;
    }

    /** Of the cables on these leaves, the share that belongs to nodes with several leaves. */
    private double shareOnSeveral(List<Integer> leaves) {
        return leaves.stream()
                .flatMapToInt(leaf -> IntStream.of(graph.nodes(leaf)))
                .map(node -> isOnSeveral(node) ? 1 : 0)
                .average()
                .orElse(0);
    }

    private List<List<Integer>> leavesOfUnits() {
        int[] size = new int[graph.size()];
        Map<Pair, Integer> shared = new HashMap<>();
        leavesOfNode.values().stream()
                .filter(leaves -> leaves.size() > 1)
                .collect(Collectors.toMap(leaves -> leaves, leaves -> 1, Integer::sum))
                .forEach((leaves, nodes) -> {
                    for (int at = 0; at < leaves.size(); at++) {
                        size[leaves.get(at)] += nodes;
                        for (int earlier : leaves.subList(0, at)) {
                            shared.merge(new Pair(earlier, leaves.get(at)), nodes, Integer::sum);
                        }
                    }
                });
        UnionFind<Integer> units =
                new UnionFind<>(IntStream.range(0, graph.size()).boxed().collect(Collectors.toSet()));
        shared.forEach((pair, nodes) -> {
            int larger = Math.max(size[pair.one], size[pair.other]);
            // In a unit of two nodes, one missing cable leaves just half.
            if (2 * nodes > larger || (2 * nodes == larger && nodes == Math.min(size[pair.one], size[pair.other]))) {
                units.union(pair.one, pair.other);
            }
        });
        return IntStream.range(0, graph.size())
                .boxed()
                .collect(Collectors.groupingBy(units::find, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(leaves -> leaves.size() > 1)
                .toList();
    }

    /** A node with as many cables in one unit as in another goes with the nodes whose names are nearest to its own. */
    private List<SortedSet<Integer>> nodesOf(List<List<Integer>> groups) {
        Map<Integer, Integer> groupOfLeaf = new HashMap<>();
        IntStream.range(0, groups.size()).forEach(at -> groups.get(at).forEach(leaf -> groupOfLeaf.put(leaf, at)));
        List<TreeSet<Integer>> nodes =
                groups.stream().map(any -> new TreeSet<Integer>()).toList();
        Map<Integer, List<Integer>> undecided = new TreeMap<>();
        leavesOfNode.forEach((node, leaves) -> {
            List<Integer> own = leaves.stream()
                    .flatMap(leaf -> Stream.ofNullable(groupOfLeaf.get(leaf)))
                    .toList();
            int most = own.stream()
                    .mapToInt(group -> Collections.frequency(own, group))
                    .max()
                    .orElse(0);
            List<Integer> best = own.stream()
                    .filter(group -> Collections.frequency(own, group) == most)
                    .distinct()
                    .toList();
            if (best.size() == 1) {
                nodes.get(best.get(0)).add(node);
            } else if (best.size() > 1) {
                undecided.put(node, best);
            }
        });
        undecided.forEach((node, best) -> Collections.min(
                        best.stream().map(nodes::get).toList(),
                        Comparator.<TreeSet<Integer>>comparingLong(unit -> distance(unit, node))
                                .thenComparingInt(Set::size))
                .add(node));
        return List.copyOf(nodes);
    }

    /** From a node to the middle of a unit, in the order of names. */
    private static long distance(NavigableSet<Integer> unit, int node) {
        return unit.isEmpty()
                ? Long.MAX_VALUE
                : Math.abs(unit.stream().skip(unit.size() / 2).findFirst().orElseThrow() - (long) node);
    }

    private List<Integer> byAdapter(List<Integer> leaves) {
        return leaves.stream().anyMatch(leaf -> adapterOn(leaf).isEmpty())
                ? leaves
                : leaves.stream()
                        .sorted(Comparator.comparing(this::adapterOn, NaturalOrder.NAMES))
                        .toList();
    }

    private String adapterOn(int leaf) {
        return commonest(graph.get(leaf).attachments().stream()
                        .map(Attachment::adapter)
                        .filter(name -> !name.isEmpty()))
                .orElse("");
    }

    /** Those of most units with the usual number of leaves. */
    private List<String> usualAdapters(List<List<Integer>> units) {
        int count = CablingFaults.mostCommon(units.stream().mapToInt(List::size));
        return commonest(units.stream()
                        .filter(leaves -> leaves.size() == count)
                        .map(leaves -> leaves.stream().map(this::adapterOn).toList()))
                .orElseThrow();
    }

    /** The adapters tell which rails a unit has if it lacks a leaf. */
    private int[] rails(List<Integer> leaves, List<String> adapters) {
        int[] named = leaves.stream()
                .mapToInt(leaf -> adapters.indexOf(adapterOn(leaf)))
                .filter(rail -> rail >= 0)
                .distinct()
                .toArray();
        return named.length == leaves.size()
                ? named
                : IntStream.range(0, leaves.size()).toArray();
    }

    /** The words that a unit's leaves begin with, if those tell all the units apart. */
    private List<String> names(List<List<Integer>> units) {
        List<String> stems = units.stream()
                .map(leaves -> leaves.stream()
                        .map(graph::name)
                        .reduce(Names::commonStart)
                        .orElseThrow()
                        .replaceFirst("[^\\p{L}0-9]*+[\\p{L}0-9]*+$", ""))
                .toList();
        return Set.copyOf(stems).size() == stems.size()
                        && stems.stream().allMatch(stem -> stem.length() > 1 && graph.indexOf(stem) < 0)
                ? stems
                : IntStream.rangeClosed(1, units.size())
                        .mapToObj(number -> "unit" + number)
                        .toList();
    }

    /** Of equally common ones, the first. */
    static <T> Optional<T> commonest(Stream<T> values) {
        return values
                .collect(Collectors.groupingBy(value -> value, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private static int[] ints(Collection<Integer> values) {
        return values.stream().mapToInt(Integer::intValue).toArray();
    }
}
