package org.placewright.model.scheduler.select;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.placement.BlockRule;
import org.placewright.model.scheduler.slurm.Topology;

/**
 * Slurm's choice under a block topology. For N nodes, the job lies in one aligned group of the least size that holds N, on at most
 * N / inner groups of the next smaller size. Of the outer groups that would do, it takes the lightest, then the one with the fewest
 * free nodes. Within it, it takes block after block: the tightest that holds the rest, or else the fullest. It costs the
 * candidates, and the group's blocks for each block taken.
 */
final class BlockChoice {
    private final Topology.Blocks topology;
    private final Choice choice;
    private final int blocksInOuter;
    private final int blocksInInner;
    private final int mostInner;
    private final int blocksWithRoom;

    private BlockChoice(Topology.Blocks topology, Choice choice) {
        this.topology = topology;
        this.choice = choice;
        int count = choice.need.leastNodes();
        int base = topology.sizes().get(0);
        int inner = topology.sizes().stream().filter(size -> size < count).reduce(base, Math::max);
        blocksInOuter = topology.sizes().stream()
                .filter(size -> size >= count)
                .findFirst()
                .map(size -> size / base)
                .orElse(topology.units().size());
        blocksInInner = inner / base;
        mostInner = (count + inner - 1) / inner;
        blocksWithRoom = count > Collections.max(topology.sizes())
                ? BlockRule.blocksAboveLargestSize(blocksInOuter, blocksInInner)
                : topology.units().size();
    }

    /** Returns false if the choice breaks the rule, whatever it holds. */
    static boolean choose(Topology.Blocks topology, Choice choice) {
        return new BlockChoice(topology, choice).choose();
    }

    private boolean choose() {
        int[] required = choice.taken();
        if (IntStream.of(required).anyMatch(at -> blockOf(at) < 0)
                || IntStream.of(required)
                                .map(at -> blockOf(at) / blocksInOuter)
                                .distinct()
                                .count()
                        > 1) {
            return false;
        }
        Optional<int[]> outer = bestOuter(required);
        if (outer.isEmpty()) {
            return false;
        }
        if (choice.wantsMore()) {
            choice.takeLighter(outer.get()).ifPresent(this::takeByBlock);
        }
        return innerGroupsTaken().size() <= mostInner;
    }

    private Optional<int[]> bestOuter(int[] required) {
        Optional<int[]> best = Optional.empty();
        long lightest = Long.MAX_VALUE;
        for (Map.Entry<Integer, int[]> group : grouped(
                        IntStream.range(0, choice.candidates.size)
                                .filter(at -> blockOf(at) >= 0)
                                .toArray(),
                        blocksInOuter)
                .entrySet()) {
            int[] places = group.getValue();
            if (required.length > 0) {
                best = group.getKey() == blockOf(required[0]) / blocksInOuter ? Optional.of(places) : best;
            } else if (places.length >= choice.need.leastNodes()
                    && choice.supplyOf(places).cpus >= choice.missingCpus()
                    && usable(places) >= choice.need.leastNodes()) {
                long weight = IntStream.of(places)
                        .mapToLong(at -> choice.candidates.weights[at])
                        .min()
                        .orElse(0);
                if (weight < lightest || (weight == lightest && places.length <= best.orElseThrow().length)) {
                    best = Optional.of(places);
                    lightest = weight;
                }
            }
        }
        return best;
    }

    /** How many of them lie in the fullest inner groups that the job may have. */
    private int usable(int[] places) {
        return grouped(places, blocksInInner)
                .headMap((blocksWithRoom + blocksInInner - 1) / blocksInInner)
                .values()
                .stream()
                .map(group -> group.length)
                .sorted(Comparator.reverseOrder())
                .limit(mostInner)
                .reduce(0, Integer::sum);
    }

    private void takeByBlock(int[] open) {
        SortedMap<Integer, int[]> blocks = grouped(open, 1);
        SortedMap<Integer, int[]> inner = grouped(open, blocksInInner);
        for (int block : IntStream.of(choice.taken())
                .map(this::blockOf)
                .distinct()
                .sorted()
                .toArray()) {
            choice.takeFrom(Objects.requireNonNullElse(blocks.remove(block), new int[0]));
        }
        Set<Integer> begun = innerGroupsTaken();
        Comparator<Integer> order = Comparator.<Integer, Boolean>comparing(
                        block -> !begun.contains(block / blocksInInner))
                .thenComparingInt(block -> tightness(Objects.requireNonNull(inner.get(block / blocksInInner))))
                .thenComparingInt(block -> tightness(Objects.requireNonNull(blocks.get(block))))
                .thenComparing(Comparator.reverseOrder());
        while (choice.wantsMore() && !blocks.isEmpty()) {
            int best = Collections.min(blocks.keySet(), order);
            if (begun.add(best / blocksInInner) && begun.size() > mostInner) {
                return;
            }
            choice.takeFrom(Objects.requireNonNull(blocks.remove(best)));
        }
    }

    /** Lowest for the smallest group that holds the rest, and after all of those for the largest. */
    private int tightness(int[] places) {
        return places.length >= choice.missingNodes() ? places.length : Integer.MAX_VALUE - places.length;
    }

    private Set<Integer> innerGroupsTaken() {
        return IntStream.of(choice.taken())
                .mapToObj(at -> blockOf(at) / blocksInInner)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** By aligned groups of so many blocks. Groups without a candidate are left out. */
    private SortedMap<Integer, int[]> grouped(int[] places, int blocks) {
        SortedMap<Integer, int[]> groups = new TreeMap<>();
        for (int from = 0, to; from < places.length; from = to) {
            int group = blockOf(places[from]) / blocks;
            to = from + 1;
            while (to < places.length && blockOf(places[to]) / blocks == group) {
                to++;
            }
            groups.merge(
                    group,
                    Arrays.copyOfRange(places, from, to),
                    (some, more) -> IntStream.concat(IntStream.of(some), IntStream.of(more))
                            .toArray());
        }
        return groups;
    }

    private int blockOf(int at) {
        return topology.blockOf()[choice.candidates.nodes[at]];
    }
}
