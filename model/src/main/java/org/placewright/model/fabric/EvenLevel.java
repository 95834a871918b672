package org.placewright.model.fabric;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The uplinks of one level of a fat tree in which every bundle has the same number of cables by design. That holds the cables of a
 * small pod to the others', and stays sure where so many bundles are damaged that a pod has no majority. Linear in the links.
 */
record EvenLevel(SwitchGraph graph, Tiers tiers, List<List<Integer>> blocks) {
    /** With fewer, a level has no more to say than its pods. */
    private static final int LEAST_CABLES = 48;

    /** If this share of the switches is uneven in the same way, that is the design. */
    private static final double BY_DESIGN = 0.7;

    /** The pairs of switches that have other cables than expected. Empty unless the level is even but for a few. */
    Optional<List<ExpectedCables>> faults() {
        List<List<Integer>> bundles =
                blocks.stream().flatMap(List::stream).map(this::bundles).toList();
        int cables = bundles.stream()
                .flatMap(List::stream)
                .mapToInt(Integer::intValue)
                .sum();
        int usual = usualSize(bundles.stream().flatMap(List::stream));
        List<Integer> commonest = RailFinder.commonest(bundles.stream()).orElse(List.of());
        if (cables < LEAST_CABLES
                || (Set.copyOf(commonest).size() > 1
                        && Collections.frequency(bundles, commonest) >= BY_DESIGN * bundles.size())) {
            return Optional.empty();
        }
        List<ExpectedCables> faults =
                blocks.stream().flatMap(block -> faultsOf(block, usual)).toList();
        return Optional.of(faults)
                .filter(any ->
                        faults.stream().mapToInt(fault -> fault.offBy(graph)).sum()
                                <= CablingFaults.MAX_FAULTY_SHARE * cables);
    }

    private Stream<ExpectedCables> faultsOf(List<Integer> block, int ofLevel) {
        int size = near(usualSize(block.stream().flatMap(s -> bundles(s).stream())), ofLevel);
        Map<Integer, Integer> cablesTo = new TreeMap<>();
        block.forEach(s -> uppers(s)
                .forEach(upper -> cablesTo.merge(upper, Math.min(size, graph.cablesBetween(s, upper)), Integer::sum)));
        cablesTo.values().removeIf(cables -> 2 * cables < size * block.size());
        return block.stream().flatMap(s -> faultsOf(s, cablesTo.keySet(), size));
    }

    private Stream<ExpectedCables> faultsOf(int s, Set<Integer> uppers, int size) {
        List<Integer> own = bundles(s);
        // A switch may have thinner bundles to the same switches, or as many cables in thicker ones to fewer.
        if (Set.copyOf(own).size() == 1
                && near(own.get(0), size) != size
                && (own.size() == uppers.size() || own.get(0) * own.size() >= size * uppers.size())) {
            return Stream.empty();
        }
        List<ExpectedCables> faults = Stream.concat(
                        uppers.stream().map(upper -> new ExpectedCables(s, upper, size)),
                        IntStream.of(graph.neighbours(s))
                                .filter(other -> tiers.levelOf(other) >= tiers.levelOf(s)
                                        && !uppers.contains(other)
                                        && !tiers.isChained(other))
                                .mapToObj(other -> new ExpectedCables(s, other, 0)))
                .filter(fault -> fault.offBy(graph) > 0)
                .toList();
        // An extra parallel cable is a fault only if this switch lacks one elsewhere.
        boolean lacks = faults.stream().anyMatch(fault -> graph.cablesBetween(s, fault.upper()) < fault.expected());
        return faults.stream().filter(fault -> lacks || fault.expected() == 0);
    }

    /** A size that is only a little off the usual one is that, with damage. */
    private static int near(int size, int usual) {
        return Math.abs(size - usual) <= usual / 4 ? usual : size;
    }

    /** That of the bundles with most cables in all. */
    private static int usualSize(Stream<Integer> bundles) {
        return CablingFaults.mostCommon(
                bundles.flatMapToInt(size -> IntStream.generate(() -> size).limit(size)));
    }

    private List<Integer> bundles(int s) {
        return uppers(s)
                .map(upper -> graph.cablesBetween(s, upper))
                .sorted()
                .boxed()
                .toList();
    }

    private IntStream uppers(int s) {
        return IntStream.of(graph.neighbours(s)).filter(other -> tiers.levelOf(other) == tiers.levelOf(s) + 1);
    }
}
