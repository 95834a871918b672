package org.placewright.model.fabric;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;

/**
 * Bisection bandwidth: the least bandwidth, in one direction, between two halves of the nodes, the nodes' own cables
 * included. An even hypercube or torus has a formula. In general the problem is NP-hard, so the nodes are halved along
 * the shape in a few ways and the least maximum flow is taken, which is an upper bound.
 *
 * @param inGigabits whether the width is a data rate; where a speed is unknown it counts cables
 */
public record Bisection(double bandwidth, boolean inGigabits, boolean exact) {
    private static final int LINKS_IN_ALL_FLOWS = 30_000;

    static Optional<Bisection> of(Island island) {
        SwitchGraph graph = island.graph();
        if (graph.isDeclared() || island.nodes().length < 2) {
            return Optional.empty();
        }
        boolean speedsKnown = IntStream.range(0, graph.size())
                .allMatch(s -> DoubleStream.of(graph.gigabits(s)).allMatch(Double::isFinite)
                        && graph.get(s).attachments().stream()
                                .allMatch(cable -> cable.speed().isKnown()));
        Bandwidths bandwidths = new Bandwidths(island, speedsKnown);
        OptionalDouble known = bandwidths.byFormula();
        return Optional.of(new Bisection(
                known.orElseGet(() -> orders(island)
                        .limit(1 + LINKS_IN_ALL_FLOWS / graph.pairCount())
                        .mapToDouble(bandwidths::flow)
                        .min()
                        .orElseThrow()),
                speedsKnown,
                known.isPresent()));
    }

    /** Orders of the switches in which the first half is compact, the likeliest minimum cut first. */
    private static Stream<int[]> orders(Island island) {
        SwitchGraph graph = island.graph();
        if (island.shape() instanceof Shape.Tiered tiered) {
            return Stream.of(tiered.root().allSwitches().toArray());
        }
        if (island.shape() instanceof Shape.Dragonfly dragonfly) {
            return Stream.of(
                    Stream.of(dragonfly.groups()).flatMapToInt(IntStream::of).toArray());
        }
        if (island.shape() instanceof Shape.Hypercube cube) {
            return slices(cube.switchAt(), Collections.nCopies(cube.dimensions(), 2));
        }
        if (island.shape() instanceof Shape.Torus torus) {
            return slices(torus.switchAt(), torus.size());
        }
        int starts = Math.min(8, graph.size());
        return IntStream.range(0, starts).mapToObj(sample -> {
            int[] near = graph.distancesFrom(sample * graph.size() / starts);
            int[] far = graph.distancesFrom(sortedBy(graph.size(), s -> -near[s])[0]);
            return sortedBy(graph.size(), s -> near[s] - far[s]);
        });
    }

    private static Stream<int[]> slices(int[] switchAt, List<Integer> size) {
        return IntStream.of(sortedBy(size.size(), dimension -> -size.get(dimension)))
                .mapToObj(dimension -> {
                    int stride = size.stream().limit(dimension).reduce(1, (a, b) -> a * b);
                    return IntStream.of(sortedBy(switchAt.length, at -> at / stride % size.get(dimension)))
                            .map(at -> switchAt[at])
                            .toArray();
                });
    }

    private static int[] sortedBy(int count, IntUnaryOperator key) {
        return IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingInt(key::applyAsInt))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private record Bandwidths(Island island, boolean speedsKnown) {
        double of(Attachment cable) {
            return speedsKnown ? cable.speed().gigabits() : 1;
        }

        DoubleStream ofLinks(int s) {
            return speedsKnown
                    ? DoubleStream.of(island.graph().gigabits(s))
                    : IntStream.of(island.graph().cables(s)).asDoubleStream();
        }

        /**
         * The cut across the longest dimension. Empty unless the fabric is uniform and no node's cable is slower than a
         * link.
         */
        OptionalDouble byFormula() {
            SwitchGraph graph = island.graph();
            int longest = island.shape() instanceof Shape.Torus torus
                    ? Collections.max(torus.size())
                    : island.shape() instanceof Shape.Hypercube ? 2 : 1;
            double[] links = IntStream.range(0, graph.size())
                    .boxed()
                    .flatMapToDouble(this::ofLinks)
                    .distinct()
                    .toArray();
            boolean even = longest % 2 == 0
                    && island.faults().isEmpty()
                    && links.length == 1
                    && island.locationCount() == graph.size()
                    && IntStream.range(0, graph.size())
                            .allMatch(s -> graph.nodes(s).length == graph.nodes(0).length
                                    && graph.get(s).attachments().stream().allMatch(cable -> of(cable) >= links[0]));
            return even
                    ? OptionalDouble.of(links[0] * graph.size() / longest * (longest == 2 ? 1 : 2))
                    : OptionalDouble.empty();
        }

        double flow(int[] order) {
            SwitchGraph graph = island.graph();
            int source = graph.size();
            int sink = source + 1;
            SimpleWeightedGraph<Integer, DefaultWeightedEdge> network =
                    new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
            IntStream.rangeClosed(0, sink).forEach(network::addVertex);
            Map<String, Integer> sides = new HashMap<>();
            for (int s : order) {
                double[] links = ofLinks(s).toArray();
                for (int slot = 0; slot < links.length; slot++) {
                    if (graph.neighbours(s)[slot] > s) {
                        addCapacity(network, s, graph.neighbours(s)[slot], links[slot]);
                    }
                }
                for (Attachment cable : graph.get(s).attachments()) {
                    int side = sides.size() < island.nodes().length / 2 ? source : sink;
                    addCapacity(network, s, sides.computeIfAbsent(cable.node(), node -> side), of(cable));
                }
            }
            return new org.jgrapht.alg.flow.PushRelabelMFImpl<>(network).calculateMinCut(source, sink);
        }

        private static void addCapacity(
                SimpleWeightedGraph<Integer, DefaultWeightedEdge> network, int one, int other, double bandwidth) {
            DefaultWeightedEdge edge = network.getEdge(one, other);
            network.setEdgeWeight(
                    edge == null ? network.addEdge(one, other) : edge,
                    bandwidth + (edge == null ? 0 : network.getEdgeWeight(edge)));
        }
    }

    @Override
    public String toString() {
        String amount = !inGigabits
                ? Words.count(Math.round(bandwidth), "cable")
                : bandwidth >= 1000
                        ? Words.decimal(bandwidth / 1000, 1) + " Tb/s"
                        : Words.decimal(bandwidth, 1) + " Gb/s";
        return exact ? amount : "at most " + amount + " (an estimate)";
    }
}
