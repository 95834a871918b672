package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The levels of a tiered fabric, and how bandwidth narrows from each to the next. Only switches with nodes on or below
 * them count towards that. Data rates are used where all are known, and else cables are counted. Linear in the links.
 */
public final class Tiers {
    /** The blocking is the bandwidth into the level from below over that out of it upwards; the top has none. */
    public record Tier(int switches, OptionalDouble blocking) {}

    public record Leaf(String name, double blocking) {}

    private record Bandwidth(int cables, double gigabits) {
        static final Bandwidth NONE = new Bandwidth(0, 0);

        Bandwidth plus(Bandwidth other) {
            return new Bandwidth(cables + other.cables, gigabits + other.gigabits);
        }

        double over(Bandwidth other) {
            return Double.isFinite(gigabits / other.gigabits)
                    ? gigabits / other.gigabits
                    : (double) cables / other.cables;
        }
    }

    private final SwitchGraph graph;
    private final int[] level;
    private final int[] stepsToASpine;

    Tiers(SwitchGraph graph, int[] level) {
        this.graph = graph;
        this.level = level;
        stepsToASpine = graph.distancesFrom(switches().filter(s -> level[s] > 0).toArray());
    }

    int levelOf(int s) {
        return level[s];
    }

    /** Leaves that reach a spine only through another leaf. */
    public List<String> chainedLeaves() {
        return switches().filter(this::isChained).mapToObj(graph::name).toList();
    }

    boolean isChained(int s) {
        return stepsToASpine[s] > 1;
    }

    /** From the leaves up, without the chained leaves. */
    public List<Tier> levels() {
        List<Tier> tiers = new ArrayList<>();
        BitSet inUse = new BitSet();
        for (int[] members : switches()
                .filter(s -> !isChained(s))
                .boxed()
                .collect(Collectors.groupingBy(s -> level[s], TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(list -> list.stream().mapToInt(Integer::intValue).toArray())
                .toList()) {
            Bandwidth down = Bandwidth.NONE;
            Bandwidth up = Bandwidth.NONE;
            for (int s : members) {
                Bandwidth below = toNodes(s)
                        .plus(towards(s, other -> isChained(other) || (inUse.get(other) && level[other] < level[s])));
                if (below.cables() > 0) {
                    inUse.set(s);
                    down = down.plus(below);
                    up = up.plus(upwards(s));
                }
            }
            tiers.add(new Tier(
                    members.length, up.cables() == 0 ? OptionalDouble.empty() : OptionalDouble.of(down.over(up))));
        }
        return tiers;
    }

    /** The leaf with the most bandwidth to its nodes for what it has upwards. */
    public Optional<Leaf> worstLeaf() {
        return leaves().max(Comparator.comparingDouble(Leaf::blocking));
    }

    /** That of the median leaf in use; 0 if there is none. */
    public double usualBlocking() {
        double[] sorted = leaves().mapToDouble(Leaf::blocking)
                .filter(blocking -> blocking > 0)
                .sorted()
                .toArray();
        return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    }

    private Stream<Leaf> leaves() {
        return switches()
                .filter(s -> level[s] == 0 && upwards(s).cables() > 0)
                .mapToObj(s -> new Leaf(graph.name(s), toNodes(s).over(upwards(s))));
    }

    private Bandwidth upwards(int s) {
        return towards(
                s, other -> level[other] > level[s] || (isChained(s) && stepsToASpine[other] < stepsToASpine[s]));
    }

    private Bandwidth towards(int s, IntPredicate wanted) {
        return IntStream.range(0, graph.neighbours(s).length)
                .filter(slot -> wanted.test(graph.neighbours(s)[slot]))
                .mapToObj(slot -> new Bandwidth(graph.cables(s)[slot], graph.gigabits(s)[slot]))
                .reduce(Bandwidth.NONE, Bandwidth::plus);
    }

    private Bandwidth toNodes(int s) {
        return graph.get(s).attachments().stream()
                .map(cable ->
                        new Bandwidth(1, cable.speed().isKnown() ? cable.speed().gigabits() : Double.NaN))
                .reduce(Bandwidth.NONE, Bandwidth::plus);
    }

    private IntStream switches() {
        return IntStream.range(0, graph.size());
    }
}
