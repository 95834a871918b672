package org.placewright.model.fabric;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Recognises a hypercube. The first switch is corner 0 and its neighbours, in port order, are the dimensions; every
 * other corner is the union of the corners one hop nearer. Linear in the number of links.
 */
final class HypercubeFinder {
    private HypercubeFinder() {}

    static Optional<Shape> find(SwitchGraph graph) {
        int dimensions = graph.neighbours(0).length;
        if (dimensions < 1 || dimensions > 24 || graph.size() != 1 << dimensions) {
            return Optional.empty();
        }
        int[] distance = graph.distancesFrom(0);
        int[] cornerOf = new int[graph.size()];
        for (int d = 0; d < dimensions; d++) {
            cornerOf[graph.neighbours(0)[d]] = 1 << d;
        }
        IntStream.range(0, graph.size())
                .boxed()
                .sorted(Comparator.comparingInt(s -> distance[s]))
                .forEach(s -> {
                    for (int other : graph.neighbours(s)) {
                        if (distance[other] < distance[s]) {
                            cornerOf[s] |= cornerOf[other];
                        }
                    }
                });
        int[] switchAt = new int[graph.size()];
        Arrays.fill(switchAt, -1);
        for (int s = 0; s < graph.size(); s++) {
            int corner = cornerOf[s];
            if (switchAt[corner] >= 0
                    || graph.neighbours(s).length != dimensions
                    || Arrays.stream(graph.neighbours(s))
                            .anyMatch(other -> Integer.bitCount(cornerOf[other] ^ corner) != 1)) {
                return Optional.empty();
            }
            switchAt[corner] = s;
        }
        return Optional.of(new Shape.Hypercube(dimensions, cornerOf, switchAt));
    }
}
