package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Recognises a torus. From the first switch it follows each direction straight on, which is to the one neighbour that
 * shares no square with the step just taken. The rings so found are the axes; squares then fix every other position,
 * and the result is checked against every link. Costs the number of links times the degree.
 */
final class TorusFinder {
    private static final int MAX_DEGREE = 12;

    private final SwitchGraph graph;

    private TorusFinder(SwitchGraph graph) {
        this.graph = graph;
    }

    static Optional<Shape> find(SwitchGraph graph) {
        int degree = graph.neighbours(0).length;
        boolean regular = IntStream.range(0, graph.size()).allMatch(s -> graph.neighbours(s).length == degree);
        return regular && degree >= 2 && degree <= MAX_DEGREE ? new TorusFinder(graph).shape() : Optional.empty();
    }

    private Optional<Shape> shape() {
        List<List<Integer>> axes = axes();
        if (axes.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b) != graph.size()) {
            return Optional.empty();
        }
        List<Integer> size = axes.stream().map(List::size).toList();
        int[] switchAt = new int[graph.size()];
        int stride = 1;
        for (List<Integer> axis : axes) {
            for (int position = stride; position < stride * axis.size(); position++) {
                int within = position % stride;
                int back = within == 0 ? 0 : lowestStride(within, size);
                switchAt[position] = within == 0
                        ? axis.get(position / stride)
                        : fourthCorner(
                                switchAt[position - stride - back],
                                switchAt[position - stride],
                                switchAt[position - back]);
                if (switchAt[position] < 0) {
                    return Optional.empty();
                }
            }
            stride *= axis.size();
        }
        return fits(size, switchAt) ? Optional.of(new Shape.Torus(size, switchAt)) : Optional.empty();
    }

    /** A ring of four is a square itself, so it shows as two directions with no straight on; those are paired. */
    private List<List<Integer>> axes() {
        List<List<Integer>> axes = new ArrayList<>();
        Set<Integer> used = new HashSet<>();
        int unpaired = -1;
        for (int first : graph.neighbours(0)) {
            if (!used.add(first)) {
                continue;
            }
            List<Integer> ring = new ArrayList<>(List.of(0, first));
            int next = straightOn(0, first);
            while (next > 0 && ring.size() <= graph.size()) {
                ring.add(next);
                next = straightOn(ring.get(ring.size() - 2), next);
            }
            used.add(ring.get(ring.size() - 1));
            if (ring.size() > 2) {
                axes.add(ring);
            } else if (unpaired < 0) {
                unpaired = axes.size();
                axes.add(ring);
            } else {
                int other = axes.get(unpaired).get(1);
                axes.set(unpaired, List.of(0, other, fourthCorner(0, other, first), first));
                unpaired = -1;
            }
        }
        return axes;
    }

    private int straightOn(int from, int via) {
        return Arrays.stream(graph.neighbours(via))
                .filter(to -> to != from && fourthCorner(via, from, to) < 0)
                .findFirst()
                .orElse(-1);
    }

    private int fourthCorner(int corner, int one, int other) {
        return Arrays.stream(graph.neighbours(one))
                .filter(s -> s != corner && graph.adjacent(other, s))
                .findFirst()
                .orElse(-1);
    }

    private static int lowestStride(int position, List<Integer> size) {
        int stride = 1;
        for (int d = 0; position / stride % size.get(d) == 0; d++) {
            stride *= size.get(d);
        }
        return stride;
    }

    private boolean fits(List<Integer> size, int[] switchAt) {
        int stride = 1;
        for (int length : size) {
            for (int position = 0; position < switchAt.length; position++) {
                if (!graph.adjacent(switchAt[position], switchAt[Generators.nextOnRing(position, stride, length)])) {
                    return false;
                }
            }
            stride *= length;
        }
        return Arrays.stream(switchAt).distinct().count() == switchAt.length
                && size.stream().mapToInt(length -> Math.min(2, length - 1)).sum() == graph.neighbours(0).length;
    }
}
