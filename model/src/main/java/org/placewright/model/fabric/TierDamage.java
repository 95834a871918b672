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
 * block, in which each should have as many cables to each switch above as its row or its column mostly has. A block in
 * which most switches would be at fault is irregular by design. Costs the links times the switches of a block.
 */
final class TierDamage {
    private static final int SMALLEST_BLOCK = 3;

    private record Cell(int lower, int upper, int expected) {}

    private final SwitchGraph graph;
    private final Tiers tiers;

    private TierDamage(SwitchGraph graph, Tiers tiers) {
        this.graph = graph;
        this.tiers = tiers;
    }

    static Damage of(SwitchGraph graph, Tiers tiers, List<Link> links) {
        TierDamage search = new TierDamage(graph, tiers);
        Faults faults = new Faults(graph, links);
        Set<Set<Integer>> seen = new HashSet<>();
        search.blocks().stream()
                .filter(block -> block.size() >= SMALLEST_BLOCK)
                .flatMap(block -> search.faultsOf(block).stream())
                .filter(cell -> seen.add(Set.of(cell.lower(), cell.upper())))
                .forEach(cell -> faults.expect(cell.lower(), cell.upper(), cell.expected()));
        return faults.damage(List.of());
    }

    /** Switches with the most uplinks start blocks, and the others join the one with which they share most. */
    private List<List<Integer>> blocks() {
        List<List<Integer>> blocks = new ArrayList<>();
        Map<Integer, List<Integer>> blocksUnder = new HashMap<>();
        int[][] uplinks = IntStream.range(0, graph.size()).mapToObj(this::above).toArray(int[][]::new);
        Map<List<Integer>, Long> alike =
                Stream.of(uplinks).collect(Collectors.groupingBy(TierDamage::sorted, Collectors.counting()));
        long[] twins = Stream.of(uplinks)
                .mapToLong(own -> alike.getOrDefault(sorted(own), 0L))
                .toArray();
        for (int s : IntStream.range(0, graph.size())
                .filter(s -> uplinks[s].length > 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(s -> -twins[s]).thenComparingInt(s -> -uplinks[s].length))
                .toList()) {
            Optional<Integer> home = IntStream.of(uplinks[s])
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
            if (home.isEmpty()) {
                IntStream.of(uplinks[s])
                        .forEach(upper -> blocksUnder
                                .computeIfAbsent(upper, any -> new ArrayList<>())
                                .add(blocks.size()));
                blocks.add(new ArrayList<>());
            }
            blocks.get(home.orElse(blocks.size() - 1)).add(s);
        }
        return blocks;
    }

    private static List<Integer> sorted(int[] switches) {
        return IntStream.of(switches).sorted().boxed().toList();
    }

    private List<Cell> faultsOf(List<Integer> block) {
        Map<Integer, Integer> usualTo = new TreeMap<>();
        block.stream()
                .flatMapToInt(s -> IntStream.of(above(s)))
                .distinct()
                .forEach(upper ->
                        usualTo.put(upper, Damage.usual(block.stream().mapToInt(s -> graph.cablesBetween(s, upper)))));
        usualTo.values().removeIf(usual -> usual == 0);
        List<List<Cell>> faults = block.stream()
                .map(s -> faultsOf(s, usualTo))
                .filter(own -> !own.isEmpty())
                .toList();
        List<Cell> all = faults.stream().flatMap(List::stream).toList();
        long cables = (long) block.size()
                * usualTo.values().stream().mapToInt(Integer::intValue).sum();
        long amiss = all.stream()
                .mapToLong(cell -> Math.abs(cell.expected() - graph.cablesBetween(cell.lower(), cell.upper())))
                .sum();
        return faults.size() * 2 > block.size() || amiss > Math.max(2, Damage.MOST * cables) ? List.of() : all;
    }

    private List<Cell> faultsOf(int s, Map<Integer, Integer> usualTo) {
        int own = Damage.usual(usualTo.keySet().stream().mapToInt(upper -> graph.cablesBetween(s, upper)));
        List<Cell> lacking = new ArrayList<>();
        List<Cell> surplus = new ArrayList<>();
        usualTo.forEach((upper, usual) -> {
            int found = graph.cablesBetween(s, upper);
            if (found != usual && (found != own || found == 0 || (found > usual && usualTo.size() == 2))) {
                (found < usual ? lacking : surplus).add(new Cell(s, upper, usual));
            }
        });
        // A further cable beside others is a gain, unless it is wanted elsewhere.
        List<Cell> faults = new ArrayList<>(lacking);
        faults.addAll(lacking.isEmpty() ? List.of() : surplus);
        IntStream.of(graph.neighbours(s))
                .filter(other ->
                        tiers.levelOf(other) >= tiers.levelOf(s) && !usualTo.containsKey(other) && !tiers.hangs(other))
                .forEach(other -> faults.add(new Cell(s, other, 0)));
        return faults;
    }

    private int[] above(int s) {
        return IntStream.of(graph.neighbours(s))
                .filter(other -> tiers.levelOf(other) > tiers.levelOf(s))
                .toArray();
    }
}
