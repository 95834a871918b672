package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.alg.util.UnionFind;

/**
 * Recognises trees and fat trees. Switches are joined level by level, from the leaves up, with union-find; each
 * connected part that a level forms is one {@link Branch}. Nearly linear in the number of links.
 */
final class TierFinder {
    private static final int MAX_LEVELS = 64;

    /** The share of linked pairs that may lie within one level of something that is still called a tree. */
    private static final double MAX_SIDEWAYS = 0.1;

    private final SwitchGraph graph;
    private final int[] level;
    private final Tiers tiers;
    private final Rails rails;
    private final BitSet minor;

    private TierFinder(SwitchGraph graph, int[] level, Rails rails) {
        this.rails = rails;
        minor = Levels.withFewNodes(graph);
        this.graph = graph;
        this.level = level;
        tiers = new Tiers(graph, level);
    }

    static Optional<Shape.Tiered> find(SwitchGraph graph, Rails rails) {
        boolean acyclic = graph.pairCount() == graph.size() - 1 && !rails.exist();
        return Levels.declared(graph)
                .or(() -> acyclic ? Optional.of(Levels.byPeeling(graph)) : Levels.fromLeaves(graph))
                .flatMap(level -> new TierFinder(graph, level, rails).shape());
    }

    private Optional<Shape.Tiered> shape() {
        int top = Arrays.stream(level).max().orElse(0);
        if (top >= MAX_LEVELS || sidewaysPairs() > MAX_SIDEWAYS * graph.pairCount()) {
            return Optional.empty();
        }
        Branch root = root(top);
        boolean singlePaths = graph.pairCount() == graph.size() - 1 && (rails.exist() || hasSingleTops(root));
        boolean parallel = !graph.isDeclared() && graph.linkCount() > graph.pairCount() && graph.size() > 2;
        FabricKind kind = graph.size() == 1
                ? FabricKind.SINGLE_SWITCH
                : singlePaths && !parallel ? FabricKind.TREE : FabricKind.FAT_TREE;
        return Optional.of(new Shape.Tiered(kind, root, singlePaths || isRegular(root), tiers, rails));
    }

    /** Linked pairs within one level. The links of a few chained leaves do not count. */
    private long sidewaysPairs() {
        int chained = tiers.chainedLeaves().size();
        boolean few =
                chained * 2L < Arrays.stream(level).filter(own -> own == 0).count();
        return IntStream.range(0, graph.size())
                .mapToLong(s -> Arrays.stream(graph.neighbours(s))
                        .filter(other -> other > s
                                && level[other] == level[s]
                                && !(few && (tiers.isChained(s) || tiers.isChained(other))))
                        .count())
                .sum();
    }

    private long pairsApart(IntPredicate steps) {
        return IntStream.range(0, graph.size())
                .mapToLong(s -> Arrays.stream(graph.neighbours(s))
                        .filter(other -> other > s && steps.test(Math.abs(level[s] - level[other])))
                        .count())
                .sum();
    }

    private Branch root(int top) {
        UnionFind<Integer> parts =
                new UnionFind<>(IntStream.range(0, graph.size()).boxed().collect(Collectors.toSet()));
        rails.units().forEach(unit -> IntStream.of(unit.leaves()).forEach(leaf -> parts.union(unit.leaves()[0], leaf)));
        List<Branch> open = new ArrayList<>();
        for (int tier = 0; tier <= top; tier++) {
            int current = tier;
            int[] switches = IntStream.range(0, graph.size())
                    .filter(s -> level[s] == current)
                    .toArray();
            for (int s : switches) {
                for (int other : graph.neighbours(s)) {
                    // A misplaced link between two leaves does not make them one leaf.
                    if ((level[other] < tier && joins(other, s)) || (level[other] == tier && tier > 0)) {
                        parts.union(s, other);
                    }
                }
            }
            Map<Integer, List<Integer>> tops = Arrays.stream(switches)
                    .boxed()
                    .collect(Collectors.groupingBy(parts::find, LinkedHashMap::new, Collectors.toList()));
            Map<Integer, List<Branch>> below =
                    open.stream().collect(Collectors.groupingBy(branch -> parts.find(branch.switches()[0])));
            open.removeIf(branch -> tops.containsKey(parts.find(branch.switches()[0])));
            tops.forEach((part, members) -> open.add(new Branch(
                    current,
                    members.stream().mapToInt(Integer::intValue).toArray(),
                    inOrder(below.getOrDefault(part, List.of())))));
        }
        // Whatever is connected only by a misplaced link goes under the highest branch.
        Branch highest = open.remove(open.size() - 1);
        open.addAll(highest.children());
        return new Branch(highest.level(), highest.switches(), inOrder(open));
    }

    /** A leaf with a few management hosts does not make one pod of two. */
    private boolean joins(int lower, int upper) {
        if (!minor.get(lower) || level[lower] > 0) {
            return true;
        }
        int[] uplinks = IntStream.of(graph.neighbours(lower))
                .filter(other -> level[other] > 0)
                .toArray();
        return uplinks[0] == upper
                || IntStream.of(graph.neighbours(upper))
                        .noneMatch(other -> level[other] == 0 && !minor.get(other) && graph.nodes(other).length > 0);
    }

    /** By first node, since switches are often named by GUID and nodes by rack. */
    private List<Branch> inOrder(List<Branch> branches) {
        record Keyed(int firstNode, Branch branch) {}
        return branches.stream()
                .map(branch -> new Keyed(
                        branch.allSwitches()
                                .filter(s -> graph.nodes(s).length > 0)
                                .map(s -> graph.nodes(s)[0])
                                .min()
                                .orElse(Integer.MAX_VALUE),
                        branch))
                .sorted(Comparator.comparingInt(Keyed::firstNode)
                        .thenComparingInt(keyed -> keyed.branch().switches()[0]))
                .map(Keyed::branch)
                .toList();
    }

    private static boolean hasSingleTops(Branch branch) {
        return branch.switches().length == 1 && branch.children().stream().allMatch(TierFinder::hasSingleTops);
    }

    /** Whether the hops between any two leaves are twice the level of their lowest common branch. */
    private boolean isRegular(Branch root) {
        return pairsApart(steps -> steps != 1) == 0
                && IntStream.range(0, graph.size()).allMatch(s -> level[s] == 0 || graph.nodes(s).length == 0)
                && oneSwitchReachesAllLeaves(root);
    }

    private boolean oneSwitchReachesAllLeaves(Branch branch) {
        long leaves = branch.allSwitches().filter(s -> level[s] == 0).count();
        return Arrays.stream(branch.switches()).anyMatch(s -> leavesBelow(s) == leaves)
                && branch.children().stream()
                        .allMatch(child -> child.level() == branch.level() - 1 && oneSwitchReachesAllLeaves(child));
    }

    private int leavesBelow(int top) {
        int[] ring = {top};
        for (int tier = level[top] - 1; tier >= 0; tier--) {
            int wanted = tier;
            ring = Arrays.stream(ring)
                    .flatMap(s -> Arrays.stream(graph.neighbours(s)))
                    .filter(s -> level[s] == wanted)
                    .distinct()
                    .toArray();
        }
        return ring.length;
    }
}
