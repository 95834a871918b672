package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.wiring.Link;

/**
 * Finds the few cables by which a fat tree is irregular. Switches of a level that share most of their uplinks form a
 * block. A switch's cable count to a switch above is at fault if it differs both from the block's commonest count to
 * that switch and from its own commonest count. A block in which most switches would be at fault is irregular by
 * design. That is asked only where the level is no {@link EvenLevel}. Costs the links times the switches of a block.
 */
final class FatTreeFaultFinder {
    private static final int SMALLEST_BLOCK = 3;

    /** Two cables in the wrong ports, each of which is also missing from the right ones. */
    private static final int FEW_FAULTS = 4;

    private final SwitchGraph graph;
    private final Tiers tiers;

    private FatTreeFaultFinder(SwitchGraph graph, Tiers tiers) {
        this.graph = graph;
        this.tiers = tiers;
    }

    static CablingFaults of(SwitchGraph graph, Tiers tiers, List<Link> links) {
        FatTreeFaultFinder search = new FatTreeFaultFinder(graph, tiers);
        FaultCollector faults = new FaultCollector(graph, links);
        Set<Set<Integer>> seen = new HashSet<>();
        search.blocks().stream()
                .collect(Collectors.groupingBy(block -> tiers.levelOf(block.get(0)), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(blocks -> new EvenLevel(graph, tiers, blocks)
                        .faults()
                        .map(List::stream)
                        .orElseGet(() -> blocks.stream()
                                .filter(block -> block.size() >= SMALLEST_BLOCK)
                                .flatMap(block -> search.faultsOf(block).stream())))
                .filter(fault -> seen.add(Set.of(fault.lower(), fault.upper())))
                .forEach(fault -> faults.expect(fault.lower(), fault.upper(), fault.expected()));
        return faults.toFaults(List.of());
    }

    /** Switches with the most uplinks start blocks, and the others join the one with which they share most. */
    private List<List<Integer>> blocks() {
        List<List<Integer>> blocks = new ArrayList<>();
        Map<Integer, List<Integer>> blocksUnder = new HashMap<>();
        int[][] uplinks =
                IntStream.range(0, graph.size()).mapToObj(this::mainUplinks).toArray(int[][]::new);
        Map<List<Integer>, Long> alike =
                Stream.of(uplinks).collect(Collectors.groupingBy(FatTreeFaultFinder::sorted, Collectors.counting()));
        long[] withSameUplinks = Stream.of(uplinks)
                .mapToLong(own -> alike.getOrDefault(sorted(own), 0L))
                .toArray();
        for (int s : IntStream.range(0, graph.size())
                .filter(s -> uplinks[s].length > 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(s -> -withSameUplinks[s])
                        .thenComparingInt(s -> -uplinks[s].length))
                .toList()) {
            Optional<Integer> closestBlock = IntStream.of(uplinks[s])
                    .boxed()
                    .flatMap(upper -> blocksUnder.getOrDefault(upper, List.of()).stream())
                    .collect(Collectors.groupingBy(block -> block, TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .filter(shared -> shared.getValue() * 2
                            >= Math.max(
                                    uplinks[s].length,
                                    uplinks[blocks.get(shared.getKey()).get(0)].length))
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey);
            if (closestBlock.isEmpty()) {
                IntStream.of(uplinks[s])
                        .forEach(upper -> blocksUnder
                                .computeIfAbsent(upper, any -> new ArrayList<>())
                                .add(blocks.size()));
                blocks.add(new ArrayList<>());
            }
            blocks.get(closestBlock.orElse(blocks.size() - 1)).add(s);
        }
        return blocks;
    }

    private static List<Integer> sorted(int[] switches) {
        return IntStream.of(switches).sorted().boxed().toList();
    }

    private List<ExpectedCables> faultsOf(List<Integer> block) {
        Map<Integer, Integer> expectedTo = new TreeMap<>();
        block.stream()
                .flatMapToInt(s -> IntStream.of(above(s)))
                .distinct()
                .forEach(upper -> expectedTo.put(
                        upper, CablingFaults.mostCommon(block.stream().mapToInt(s -> graph.cablesBetween(s, upper)))));
        expectedTo.values().removeIf(expected -> expected == 0);
        List<List<ExpectedCables>> faults = block.stream()
                .map(s -> faultsOf(s, expectedTo))
                .filter(own -> !own.isEmpty())
                .toList();
        List<ExpectedCables> all = faults.stream().flatMap(List::stream).toList();
        long cables = (long) block.size()
                * expectedTo.values().stream().mapToInt(Integer::intValue).sum();
        long faultyCables = all.stream().mapToLong(fault -> fault.offBy(graph)).sum();
        return faults.size() * 2 > block.size()
                        || faultyCables > Math.max(FEW_FAULTS, CablingFaults.MAX_FAULTY_SHARE * cables)
                ? List.of()
                : all;
    }

    private List<ExpectedCables> faultsOf(int s, Map<Integer, Integer> expectedTo) {
        int own =
                CablingFaults.mostCommon(expectedTo.keySet().stream().mapToInt(upper -> graph.cablesBetween(s, upper)));
        List<ExpectedCables> lacking = new ArrayList<>();
        List<ExpectedCables> surplus = new ArrayList<>();
        expectedTo.forEach((upper, expected) -> {
            int found = graph.cablesBetween(s, upper);
            if (found != expected && (found != own || found == 0 || (found > expected && expectedTo.size() == 2))) {
                (found < expected ? lacking : surplus).add(new ExpectedCables(s, upper, expected));
            }
        });
        // An extra parallel cable is a fault only if this switch lacks one elsewhere.
        List<ExpectedCables> faults = new ArrayList<>(lacking);
        faults.addAll(lacking.isEmpty() ? List.of() : surplus);
        IntStream.of(graph.neighbours(s))
                .filter(other -> tiers.levelOf(other) >= tiers.levelOf(s)
                        && !expectedTo.containsKey(other)
                        && !tiers.isChained(other))
                .forEach(other -> faults.add(new ExpectedCables(s, other, 0)));
        return faults;
    }

    private int[] above(int s) {
        return IntStream.of(graph.neighbours(s))
                .filter(other -> tiers.levelOf(other) > tiers.levelOf(s))
                .toArray();
    }

    /** Without a stray cable beside thick bundles. */
    private int[] mainUplinks(int s) {
        int[] all = above(s);
        int thickest = IntStream.of(all)
                .map(upper -> graph.cablesBetween(s, upper))
                .max()
                .orElse(0);
        return IntStream.of(all)
                .filter(upper -> 2 * graph.cablesBetween(s, upper) >= thickest)
                .toArray();
    }
}
