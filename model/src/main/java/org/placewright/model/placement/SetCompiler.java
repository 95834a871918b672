package org.placewright.model.placement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Shape;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * Makes placement sets from the fabric, up to a budget. Sets are chosen in this order: one that covers each fabric;
 * every switch, if all fit; the parts of the {@link BisectionTree}, large ones first since they are few; and then rounds of
 * overlapping groups. In a round, each part is joined with one more neighbour that is as near as its sibling. Linear in
 * the sets' sizes.
 */
public final class SetCompiler {
    /**
     * A budget that is too small for every switch is met with coarser sets.
     *
     * @param budget empty if it was the default one
     */
    public record Result(List<PlacementSet> sets, boolean hasEverySwitch, OptionalInt budget) {
        public String summary() {
            return Words.count(sets.size(), "placement set")
                    + (hasEverySwitch ? "" : "; the budget is too small for every switch, so they are coarser");
        }
    }

    private record Group(Island island, BisectionTree tree) {
        int size() {
            return tree.locations().length;
        }
    }

    private final Cluster cluster;
    private final List<Group> wholeFabrics = new ArrayList<>();
    private final List<Group> switches = new ArrayList<>();
    private final List<Group> nested = new ArrayList<>();
    private final List<Group> overlapping = new ArrayList<>();

    public SetCompiler(Cluster cluster, Fabric fabric) {
        this.cluster = cluster;
        Map<Integer, List<Group>> rounds = new TreeMap<>();
        for (Island island : fabric.hasSwitches() ? fabric.islands() : List.<Island>of()) {
            BisectionTree.of(island).ifPresent(whole -> {
                Contiguity contiguity = new Contiguity(island);
                wholeFabrics.add(new Group(island, whole));
                for (List<BisectionTree> level : whole.levels().stream().skip(1).toList()) {
                    level.forEach(part -> (part.halves().isEmpty() ? switches : nested).add(new Group(island, part)));
                    for (int reach = 2; reach < level.size(); reach *= 2) {
                        rounds.computeIfAbsent(reach, any -> new ArrayList<>())
                                .addAll(neighbours(island, level, reach)
                                        .filter(group -> contiguity.isContiguous(
                                                group.tree().locations()))
                                        .toList());
                    }
                }
            });
        }
        if (wholeFabrics.isEmpty()) {
            throw new Refusal("no node is on a switch, so there is no fabric to make sets from");
        }
        Comparator<Group> largeFirst = Comparator.comparingInt(group -> -group.size());
        wholeFabrics.sort(largeFirst);
        nested.sort(largeFirst);
        rounds.values()
                .forEach(round ->
                        overlapping.addAll(round.stream().sorted(largeFirst).toList()));
    }

    /** Halves stand side by side in a level, so a part's own other half is at its index with the last bit flipped. */
    private static Stream<Group> neighbours(Island island, List<BisectionTree> level, int reach) {
        return IntStream.range(0, level.size() - reach)
                .filter(at -> (at & reach) == 0
                        && gap(island, level.get(at), level.get(at + reach))
                                <= gap(island, level.get(at), level.get(at ^ 1)))
                .mapToObj(at -> new Group(island, level.get(at).joinedWith(level.get(at + reach))));
    }

    private static int gap(Island island, BisectionTree one, BisectionTree other) {
        return island.metric().hops(one.locations()[0], other.locations()[0]);
    }

    /** Enough for every switch and every nested group. */
    public int defaultBudget() {
        return wholeFabrics.size() + switches.size() + nested.size();
    }

    /** A larger budget gives no more sets. */
    public int largestBudget() {
        return defaultBudget() + overlapping.size();
    }

    public Result within(int budget) {
        if (budget < 1) {
            throw new Refusal("the budget must be at least one set");
        }
        boolean everySwitch = wholeFabrics.size() + switches.size() <= budget;
        Set<String> taken = cluster.sets().stream()
                .filter(set -> !set.key().equals(PlacementSet.DEFAULT_KEY))
                .map(PlacementSet::name)
                .collect(Collectors.toCollection(HashSet::new));
        Map<String, Integer> counts = new HashMap<>();
        List<PlacementSet> sets = new ArrayList<>();
        for (Group group : (everySwitch
                        ? Stream.of(switches, wholeFabrics, nested, overlapping)
                        : Stream.of(wholeFabrics, nested))
                .flatMap(List::stream)
                .limit(budget)
                .toList()) {
            String name = Names.unused(name(group, counts), taken::contains);
            taken.add(name);
            sets.add(PlacementSet.of(
                    name,
                    new Members.Listed(cluster.nodes()
                            .names(NodeSet.of(IntStream.of(group.tree().locations())
                                    .flatMap(location ->
                                            IntStream.of(group.island().nodesAt(location))))))));
        }
        return new Result(sets, everySwitch, budget == defaultBudget() ? OptionalInt.empty() : OptionalInt.of(budget));
    }

    private String name(Group group, Map<String, Integer> counts) {
        if (group.size() == 1) {
            return group.island().nameOf(group.tree().locations()[0]);
        }
        boolean isWhole = wholeFabrics.contains(group);
        if (isWhole && wholeFabrics.size() == 1) {
            return "all";
        }
        boolean onCube = group.island().shape() instanceof Shape.Hypercube;
        String kind = isWhole
                ? "fabric"
                : onCube && group.size() == 2
                        ? "edge"
                        : onCube && group.size() == 4 ? "face" : "group" + group.size() + "-";
        return kind + counts.merge(kind, 1, Integer::sum);
    }
}
