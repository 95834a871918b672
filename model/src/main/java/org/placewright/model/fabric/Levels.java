package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.alg.util.UnionFind;

/** Gives each switch its tier, with the leaves at 0. Each method is linear in the size of the graph. */
final class Levels {
    private Levels() {}

    /** Heights in the declared parent-child order; empty if there is no such order, or it has a cycle. */
    static Optional<int[]> declared(SwitchGraph graph) {
        if (!graph.isDeclared()) {
            return Optional.empty();
        }
        int[] parents = new int[graph.size()];
        IntStream.range(0, graph.size())
                .flatMap(s -> Arrays.stream(graph.children(s)))
                .forEach(child -> parents[child]++);
        List<Integer> order = IntStream.range(0, graph.size())
                .filter(s -> parents[s] == 0)
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        for (int next = 0; next < order.size(); next++) {
            for (int child : graph.children(order.get(next))) {
                if (--parents[child] == 0) {
                    order.add(child);
                }
            }
        }
        if (order.size() < graph.size()) {
            return Optional.empty();
        }
        int[] level = new int[graph.size()];
        for (int next = order.size() - 1; next >= 0; next--) {
            int s = order.get(next);
            for (int child : graph.children(s)) {
                level[s] = Math.max(level[s], level[child] + 1);
            }
        }
        return Optional.of(level);
    }

    /** For a graph without cycles: strips the outermost switches round by round, so that its centre is the root. */
    static int[] byPeeling(SwitchGraph graph) {
        int[] degree = IntStream.range(0, graph.size())
                .map(s -> graph.neighbours(s).length)
                .toArray();
        int[] level = new int[graph.size()];
        List<Integer> round = IntStream.range(0, graph.size())
                .filter(s -> degree[s] <= 1)
                .boxed()
                .toList();
        int left = graph.size();
        while (left > 2) {
            left -= round.size();
            List<Integer> next = new ArrayList<>();
            for (int s : round) {
                for (int neighbour : graph.neighbours(s)) {
                    if (--degree[neighbour] == 1) {
                        level[neighbour] = level[s] + 1;
                        next.add(neighbour);
                    }
                }
            }
            round = next;
        }
        if (left == 2) {
            level[Collections.min(round, Comparator.comparingInt(s -> graph.nodes(s).length))]++;
        }
        return level;
    }

    /** Hops from the nearest leaf; empty if no switch is a leaf. */
    static Optional<int[]> fromLeaves(SwitchGraph graph) {
        BitSet cores = coresWithNodes(graph);
        int[] leaves = IntStream.range(0, graph.size())
                .filter(s -> isLeaf(graph, s) && !cores.get(s))
                .toArray();
        if (leaves.length == 0) {
            return Optional.empty();
        }
        int[] level = graph.distancesFrom(leaves);
        raiseMiscabled(graph, level, cores);
        lowerEmptyPods(graph, level);
        lowerUnusedSwitches(graph, level);
        lowerHangingSwitches(graph, level);
        return Optional.of(level);
    }

    /**
     * A misplaced cable from a leaf, or a leaf of management hosts, brings a core down to the spines' level, where most of its neighbours then are.
     */
    private static void raiseMiscabled(SwitchGraph graph, int[] level, BitSet cores) {
        int[] found = level.clone();
        for (int s = 0; s < graph.size(); s++) {
            int own = found[s];
            long beside = Arrays.stream(graph.neighbours(s))
                    .filter(other -> found[other] == own)
                    .count();
            long below = Arrays.stream(graph.neighbours(s))
                    .filter(other -> found[other] < own)
                    .count();
            level[s] += (graph.nodes(s).length == 0 || cores.get(s))
                            && (below == 1 ? beside > 1 : below > 1 && beside >= 3 * below)
                    ? 1
                    : 0;
        }
    }

    /**
     * A switch with nodes that is cabled to at most half as many leaves as a real spine is itself a leaf, chained to
     * those leaves.
     */
    private static void lowerHangingSwitches(SwitchGraph graph, int[] level) {
        int[] found = level.clone();
        IntPredicate isSpine = s -> found[s] > 0 && graph.nodes(s).length == 0;
        IntToLongFunction leaves = s -> Arrays.stream(graph.neighbours(s))
                .filter(other -> found[other] == 0
                        && Arrays.stream(graph.neighbours(other)).anyMatch(isSpine))
                .count();
        long leavesOfASpine = IntStream.range(0, graph.size())
                .filter(s -> found[s] == 1 && isSpine.test(s))
                .mapToLong(leaves)
                .min()
                .orElse(0);
        IntStream.range(0, graph.size())
                .filter(s -> found[s] == 1
                        && leavesOfASpine > 0
                        && Arrays.stream(graph.neighbours(s)).allMatch(other -> found[other] == 0))
                .filter(s -> graph.nodes(s).length > 0 && leaves.applyAsLong(s) * 2 <= leavesOfASpine)
                .forEach(s -> level[s] = 0);
    }

    /** The switches that have some nodes, but under a third of what the usual node's switch has. */
    static BitSet withFewNodes(SwitchGraph graph) {
        int[] sizes = IntStream.range(0, graph.size())
                .map(s -> graph.nodes(s).length)
                .sorted()
                .toArray();
        long rest = IntStream.of(sizes).asLongStream().sum() / 2;
        int usual = 0;
        for (int at = 0; rest > 0; at++) {
            usual = sizes[at];
            rest -= usual;
        }
        BitSet few = new BitSet();
        for (int s = 0; s < graph.size(); s++) {
            few.set(s, graph.nodes(s).length > 0 && 3 * graph.nodes(s).length < usual);
        }
        return few;
    }

    /** A core with a few service nodes is cabled like the empty switches that lie as far from the full leaves. */
    private static BitSet coresWithNodes(SwitchGraph graph) {
        BitSet few = withFewNodes(graph);
        if (few.isEmpty()) {
            return few;
        }
        int[] distance = graph.distancesFrom(IntStream.range(0, graph.size())
                .filter(s -> graph.nodes(s).length > 0 && !few.get(s))
                .toArray());
        Map<Integer, List<Integer>> degrees = IntStream.range(0, graph.size())
                .filter(s -> graph.nodes(s).length == 0 && distance[s] == 2)
                .boxed()
                .collect(Collectors.groupingBy(s -> graph.neighbours(s).length));
        Set<List<Integer>> uplinks = IntStream.range(0, graph.size())
                .filter(s -> distance[s] == 0)
                .mapToObj(s -> sortedNeighbours(graph, s))
                .collect(Collectors.toSet());
        BitSet cores = new BitSet();
        few.stream()
                .filter(s -> distance[s] == 2
                        && graph.neighbours(s).length > 1
                        && degrees.containsKey(graph.neighbours(s).length)
                        && !uplinks.contains(sortedNeighbours(graph, s)))
                .filter(s -> IntStream.of(graph.neighbours(s)).allMatch(other -> distance[other] == 1))
                .forEach(cores::set);
        return cores;
    }

    private static List<Integer> sortedNeighbours(SwitchGraph graph, int s) {
        return Arrays.stream(graph.neighbours(s)).sorted().boxed().toList();
    }

    /** A pod without nodes looks like further levels. It is told by being small, and by the leaves being joined without it. */
    private static void lowerEmptyPods(SwitchGraph graph, int[] level) {
        UnionFind<Integer> parts =
                new UnionFind<>(IntStream.range(0, graph.size()).boxed().collect(Collectors.toSet()));
        Map<Integer, List<Integer>> byLevel = IntStream.range(0, graph.size())
                .boxed()
                .collect(Collectors.groupingBy(s -> level[s], TreeMap::new, Collectors.toList()));
        int above = graph.size();
        for (Map.Entry<Integer, List<Integer>> tier : byLevel.entrySet()) {
            int top = tier.getKey();
            tier.getValue()
                    .forEach(s -> Arrays.stream(graph.neighbours(s))
                            .filter(other -> level[other] < top)
                            .forEach(other -> parts.union(s, other)));
            above -= tier.getValue().size();
            if (top > 1
                    && 2 * above <= tier.getValue().size()
                    && byLevel.getOrDefault(0, List.of()).stream()
                                    .map(parts::find)
                                    .distinct()
                                    .count()
                            == 1) {
                Arrays.setAll(level, s -> level[s] > top ? Math.max(0, 2 * top - level[s]) : level[s]);
                return;
            }
        }
    }

    /** A spine with a few service nodes on it is not a leaf: most of its neighbours carry many more. */
    private static boolean isLeaf(SwitchGraph graph, int s) {
        int own = graph.nodes(s).length;
        long fuller = Arrays.stream(graph.neighbours(s))
                .filter(other -> graph.nodes(other).length >= 2 * own)
                .count();
        return own > 0 && (fuller < 2 || fuller * 2 <= graph.neighbours(s).length);
    }

    /**
     * A leaf without nodes looks like a level above the spines. It is told by having the same spines as the leaves in
     * use.
     */
    private static void lowerUnusedSwitches(SwitchGraph graph, int[] level) {
        int[] found = level.clone();
        Set<List<Integer>> uplinks = IntStream.range(0, graph.size())
                .mapToObj(s -> Arrays.stream(graph.neighbours(s))
                        .filter(other -> found[other] > found[s])
                        .sorted()
                        .boxed()
                        .toList())
                .collect(Collectors.toSet());
        for (int s = 0; s < graph.size(); s++) {
            int own = found[s];
            List<Integer> neighbours = sortedNeighbours(graph, s);
            boolean isTop = own >= 2 && neighbours.stream().allMatch(other -> found[other] < own);
            if (isTop && (neighbours.size() == 1 || uplinks.contains(neighbours))) {
                level[s] -= 2;
            }
        }
    }
}
