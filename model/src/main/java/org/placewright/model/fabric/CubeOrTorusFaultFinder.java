package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;

/**
 * Guesses the few cables by which a fabric differs from a hypercube or torus; the exact finders then test the guess. In
 * these shapes every switch has the same degree, and every link lies on a cycle of four links. So it removes the links
 * on no such cycle and those between switches of too high a degree. It then joins switches that lack a link, those that
 * close the most cycles first. Costs the links times the cube of the degree.
 */
final class CubeOrTorusFaultFinder {
    private static final int MIN_DEGREE = 3;
    private static final int MAX_DEGREE = 24;

    private static final int MAX_FAULTS = 32;

    private record Pair(int one, int other) {}

    private final SwitchGraph graph;
    private final List<Set<Integer>> adjacent;
    private final int degree;

    private CubeOrTorusFaultFinder(SwitchGraph graph, int degree) {
        this.graph = graph;
        this.degree = degree;
        adjacent = IntStream.range(0, graph.size())
                .<Set<Integer>>mapToObj(at ->
                        IntStream.of(graph.neighbours(at)).boxed().collect(Collectors.toCollection(LinkedHashSet::new)))
                .toList();
    }

    /** The likelier guess first. */
    static Stream<CablingFaults> guesses(SwitchGraph graph, List<Link> links) {
        int[] degrees = IntStream.range(0, graph.size())
                .map(at -> graph.neighbours(at).length)
                .sorted()
                .toArray();
        int degree = degrees[degrees.length / 2];
        long betweenLeaves = pairs(graph)
                .filter(pair -> graph.nodes(pair.one()).length > 0 && graph.nodes(pair.other()).length > 0)
                .count();
        if (graph.isDeclared()
                || degree < MIN_DEGREE
                || degrees[degrees.length - 1] > MAX_DEGREE
                || betweenLeaves * 2 < graph.pairCount()) {
            return Stream.empty();
        }
        return Stream.of(0, 1, 2)
                .flatMap(strictness -> new CubeOrTorusFaultFinder(graph, degree).guess(links, strictness).stream());
    }

    /**
     * A misplaced cable can close four-cycles by chance. Strictness 1 also removes a link on only one cycle, and 2 any
     * shortcut.
     */
    private Optional<CablingFaults> guess(List<Link> links, int strictness) {
        int maxFaults = (int) Math.min(MAX_FAULTS, Math.max(1, CablingFaults.MAX_FAULTY_SHARE * graph.pairCount()));
        Set<Pair> removed = pairs(graph)
                .filter(pair -> fourCycles(pair) <= Math.min(1, strictness) || (strictness > 1 && isShortcut(pair)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        removed.forEach(pair -> set(pair, false));
        for (int at = 0; at < graph.size() && removed.size() <= 2 * maxFaults; at++) {
            int crowded = at;
            while (adjacent.get(at).size() > degree) {
                Pair worst = adjacent.get(at).stream()
                        .map(other -> new Pair(Math.min(crowded, other), Math.max(crowded, other)))
                        .min(Comparator.<Pair>comparingInt(
                                        pair -> -adjacent.get(pair.one()).size()
                                                - adjacent.get(pair.other()).size())
                                .thenComparingLong(this::fourCycles))
                        .orElseThrow();
                set(worst, false);
                removed.add(worst);
            }
        }
        if (adjacent.stream().mapToInt(own -> Math.abs(degree - own.size())).sum() > 4 * MAX_FAULTS) {
            return Optional.empty();
        }
        List<Pair> added = new ArrayList<>();
        for (Optional<Pair> next = likeliestMissing(); next.isPresent(); next = likeliestMissing()) {
            set(next.get(), true);
            if (!removed.remove(next.get())) {
                added.add(next.get());
            }
        }
        if (added.size() > maxFaults || removed.size() > maxFaults || (added.isEmpty() && removed.isEmpty())) {
            return Optional.empty();
        }
        List<Link> misplaced = removed.stream()
                .flatMap(pair ->
                        links.stream().filter(link -> link.joins(graph.name(pair.one()), graph.name(pair.other()))))
                .toList();
        return Optional.of(new CablingFaults(
                cables(added, new CablingFaults(List.of(), misplaced).repaired(links)), misplaced));
    }

    private Optional<Pair> likeliestMissing() {
        int[] lacking = IntStream.range(0, graph.size())
                .filter(at -> adjacent.get(at).size() < degree)
                .toArray();
        return IntStream.of(lacking)
                .boxed()
                .flatMap(one -> IntStream.of(lacking)
                        .filter(other -> other > one && !adjacent.get(one).contains(other))
                        .mapToObj(other -> new Pair(one, other)))
                .map(pair -> Map.entry(pair, fourCycles(pair)))
                .filter(scored -> scored.getValue() > 0 && !isShortcut(scored.getKey()))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    /** A missing cable gets the lowest free port of those that lead to switches, so that the dimensions keep their order. */
    private List<Link> cables(List<Pair> added, List<Link> links) {
        Set<Map.Entry<String, Port>> used = links.stream()
                .flatMap(
                        link -> Stream.of(Map.entry(link.from(), link.fromPort()), Map.entry(link.to(), link.toPort())))
                .collect(Collectors.toCollection(HashSet::new));
        List<Port> ports = used.stream()
                .map(Map.Entry::getValue)
                .filter(Port::isKnown)
                .distinct()
                .sorted()
                .toList();
        Function<String, Port> take = name -> {
            Port port = ports.stream()
                    .filter(free -> !used.contains(Map.entry(name, free)))
                    .findFirst()
                    .orElse(Port.UNKNOWN);
            used.add(Map.entry(name, port));
            return port;
        };
        return added.stream()
                .map(pair -> new Link(
                        Link.Kind.CABLE,
                        graph.name(pair.one()),
                        take.apply(graph.name(pair.one())),
                        graph.name(pair.other()),
                        take.apply(graph.name(pair.other())),
                        Speed.UNKNOWN))
                .toList();
    }

    /** In these shapes, two switches with a neighbour in common have at most two. A shortcut gives some a third. */
    private boolean isShortcut(Pair pair) {
        return addsThirdCommonNeighbour(pair.one(), pair.other()) || addsThirdCommonNeighbour(pair.other(), pair.one());
    }

    private boolean addsThirdCommonNeighbour(int end, int otherEnd) {
        return adjacent.get(otherEnd).stream()
                .anyMatch(far -> far != end
                        && adjacent.get(far).stream()
                                        .filter(common -> common != otherEnd
                                                && adjacent.get(end).contains(common))
                                        .count()
                                > 1);
    }

    private long fourCycles(Pair pair) {
        long count = 0;
        for (int near : adjacent.get(pair.one())) {
            for (int far : adjacent.get(pair.other())) {
                count += near != pair.other()
                                && far != pair.one()
                                && adjacent.get(near).contains(far)
                        ? 1
                        : 0;
            }
        }
        return count;
    }

    private void set(Pair pair, boolean linked) {
        if (linked) {
            adjacent.get(pair.one()).add(pair.other());
            adjacent.get(pair.other()).add(pair.one());
        } else {
            adjacent.get(pair.one()).remove(pair.other());
            adjacent.get(pair.other()).remove(pair.one());
        }
    }

    private static Stream<Pair> pairs(SwitchGraph graph) {
        return IntStream.range(0, graph.size())
                .boxed()
                .flatMap(one -> IntStream.of(graph.neighbours(one))
                        .filter(other -> other > one)
                        .mapToObj(other -> new Pair(one, other)));
    }
}
