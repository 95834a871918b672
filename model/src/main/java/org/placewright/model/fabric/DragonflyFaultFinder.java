package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.wiring.Link;

/**
 * Finds the few cables by which a dragonfly is irregular: each group should be a full mesh, and every two groups should
 * share equally many cables. Between groups, a cable is named only if the switches' degrees leave no doubt which it is.
 * Costs the links, and the square of the groups.
 */
final class DragonflyFaultFinder {
    private final SwitchGraph graph;
    private final int[][] groups;
    private final FaultCollector faults;
    private final int[][] between;
    private final int[] globalCables;

    private DragonflyFaultFinder(SwitchGraph graph, int[][] groups, List<Link> links) {
        this.graph = graph;
        this.groups = groups;
        faults = new FaultCollector(graph, links);
        between = new int[groups.length][groups.length];
        globalCables = new int[graph.size()];
        int[] groupOf = new int[graph.size()];
        IntStream.range(0, groups.length)
                .forEach(group -> IntStream.of(groups[group]).forEach(s -> groupOf[s] = group));
        for (int s = 0; s < graph.size(); s++) {
            for (int slot = 0; slot < graph.neighbours(s).length; slot++) {
                int other = groupOf[graph.neighbours(s)[slot]];
                between[groupOf[s]][other] += graph.cables(s)[slot];
                globalCables[s] += other == groupOf[s] ? 0 : graph.cables(s)[slot];
            }
        }
    }

    /** Empty if there are too many faults for it to be a dragonfly. */
    static Optional<CablingFaults> of(SwitchGraph graph, int[][] groups, List<Link> links) {
        return new DragonflyFaultFinder(graph, groups, links).find();
    }

    private Optional<CablingFaults> find() {
        List<int[]> local = Stream.of(groups)
                .flatMap(group -> pairs(group.length).map(pair -> new int[] {group[pair[0]], group[pair[1]]}))
                .toList();
        int expectedInside =
                CablingFaults.mostCommon(local.stream().mapToInt(pair -> graph.cablesBetween(pair[0], pair[1])));
        List<int[]> thin = local.stream()
                .filter(pair -> graph.cablesBetween(pair[0], pair[1]) < expectedInside)
                .toList();
        int expectedBetween =
                CablingFaults.mostCommon(pairs(groups.length).mapToInt(pair -> between[pair[0]][pair[1]]));
        List<int[]> unevenPairs = pairs(groups.length)
                .filter(pair -> between[pair[0]][pair[1]] != expectedBetween)
                .toList();
        boolean fewThin = thin.size() <= Math.max(2, CablingFaults.MAX_FAULTY_SHARE * local.size());
        boolean fewUneven = unevenPairs.size()
                <= Math.max(
                        2, CablingFaults.MAX_FAULTY_SHARE * pairs(groups.length).count());
        if (expectedInside == 0
                || expectedBetween == 0
                || (!fewThin && thin.stream().anyMatch(pair -> !graph.adjacent(pair[0], pair[1])))
                || (!fewUneven && unevenPairs.stream().anyMatch(pair -> between[pair[0]][pair[1]] == 0))) {
            return Optional.empty();
        }
        thin.stream().filter(pair -> fewThin).forEach(pair -> faults.expect(pair[0], pair[1], expectedInside));
        List<CablingFaults.UnevenGroups> uneven = new ArrayList<>();
        for (int[] pair : fewUneven ? unevenPairs : List.<int[]>of()) {
            int cables = between[pair[0]][pair[1]];
            boolean alone = unevenPairs.stream()
                            .filter(other ->
                                    IntStream.of(other).anyMatch(group -> group == pair[0] || group == pair[1]))
                            .count()
                    == 1;
            if (!(alone
                    && blameOneCable(groups[pair[0]], groups[pair[1]], cables - expectedBetween, expectedBetween))) {
                uneven.add(new CablingFaults.UnevenGroups(names(pair[0]), names(pair[1]), cables, expectedBetween));
            }
        }
        return Optional.of(faults.toFaults(List.copyOf(uneven)));
    }

    private boolean blameOneCable(int[] group, int[] other, int surplus, int expectedBetween) {
        double each = (double) expectedBetween * (groups.length - 1) / group.length;
        int[] ends = IntStream.concat(IntStream.of(group), IntStream.of(other))
                .filter(s -> globalCables[s] != each)
                .toArray();
        boolean certain = ends.length == 2
                && IntStream.of(ends).allMatch(s -> globalCables[s] - each == surplus)
                && graph.cablesBetween(ends[0], ends[1]) >= surplus;
        if (certain) {
            faults.expect(ends[0], ends[1], graph.cablesBetween(ends[0], ends[1]) - surplus);
        }
        return certain;
    }

    private List<String> names(int group) {
        return IntStream.of(groups[group]).mapToObj(graph::name).toList();
    }

    private static Stream<int[]> pairs(int count) {
        return IntStream.range(0, count)
                .boxed()
                .flatMap(one -> IntStream.range(one + 1, count).mapToObj(other -> new int[] {one, other}));
    }
}
