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
final class DragonflyDamage {
    private final SwitchGraph graph;
    private final int[][] groups;
    private final Faults faults;
    private final int[][] between;
    private final int[] globalCables;

    private DragonflyDamage(SwitchGraph graph, int[][] groups, List<Link> links) {
        this.graph = graph;
        this.groups = groups;
        faults = new Faults(graph, links);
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

    /** Empty if so much is amiss that it is no dragonfly. */
    static Optional<Damage> of(SwitchGraph graph, int[][] groups, List<Link> links) {
        return new DragonflyDamage(graph, groups, links).find();
    }

    private Optional<Damage> find() {
        List<int[]> local = Stream.of(groups)
                .flatMap(group -> pairs(group.length).map(pair -> new int[] {group[pair[0]], group[pair[1]]}))
                .toList();
        int inside = Damage.usual(local.stream().mapToInt(pair -> graph.cablesBetween(pair[0], pair[1])));
        List<int[]> thin = local.stream()
                .filter(pair -> graph.cablesBetween(pair[0], pair[1]) < inside)
                .toList();
        int usual = Damage.usual(pairs(groups.length).mapToInt(pair -> between[pair[0]][pair[1]]));
        List<int[]> odd = pairs(groups.length)
                .filter(pair -> between[pair[0]][pair[1]] != usual)
                .toList();
        boolean fewThin = thin.size() <= Math.max(2, Damage.MOST * local.size());
        boolean fewOdd =
                odd.size() <= Math.max(2, Damage.MOST * pairs(groups.length).count());
        if (inside == 0
                || usual == 0
                || (!fewThin && thin.stream().anyMatch(pair -> !graph.adjacent(pair[0], pair[1])))
                || (!fewOdd && odd.stream().anyMatch(pair -> between[pair[0]][pair[1]] == 0))) {
            return Optional.empty();
        }
        thin.stream().filter(pair -> fewThin).forEach(pair -> faults.expect(pair[0], pair[1], inside));
        List<Damage.Uneven> uneven = new ArrayList<>();
        for (int[] pair : fewOdd ? odd : List.<int[]>of()) {
            int cables = between[pair[0]][pair[1]];
            boolean alone = odd.stream()
                            .filter(other ->
                                    IntStream.of(other).anyMatch(group -> group == pair[0] || group == pair[1]))
                            .count()
                    == 1;
            if (!(alone && name(groups[pair[0]], groups[pair[1]], cables - usual, usual))) {
                uneven.add(new Damage.Uneven(names(pair[0]), names(pair[1]), cables, usual));
            }
        }
        return Optional.of(faults.damage(List.copyOf(uneven)));
    }

    private boolean name(int[] group, int[] other, int surplus, int usual) {
        double each = (double) usual * (groups.length - 1) / group.length;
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
