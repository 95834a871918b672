package org.placewright.model.placement;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.fabric.Branch;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Shape;

/**
 * A fabric halved again and again, down to its spots, so that each part is as close-knit as its shape allows. Tiers and
 * dragonflies part between their branches, hypercubes and tori across a dimension, and anything else between two far spots.
 * A nest is never empty, and has two halves or none. It takes time n log n in the spots, beside their distances.
 */
record Nest(int[] spots, List<Nest> halves) {
    static Optional<Nest> of(Island island) {
        Builder builder = new Builder(island);
        int[] occupied = IntStream.range(0, island.spotCount())
                .filter(spot -> island.nodesAt(spot).length > 0)
                .toArray();
        // A node with several adapters stands at a spot that is no switch, and so has no place in a shape.
        return IntStream.of(occupied).allMatch(spot -> spot < island.graph().size())
                ? builder.ofShape(occupied)
                : builder.byDistance(occupied);
    }

    private record Builder(Island island) {
        Optional<Nest> ofShape(int[] occupied) {
            Shape shape = island.shape();
            if (shape instanceof Shape.Tiered tiered) {
                return ofBranch(tiered.root())
                        .filter(nest -> nest.spots().length == occupied.length)
                        .or(() -> byDistance(occupied));
            }
            if (shape instanceof Shape.Hypercube cube) {
                return inOrder(cube.switchAt());
            }
            if (shape instanceof Shape.Torus torus) {
                return ofBox(torus, 0, torus.size());
            }
            if (shape instanceof Shape.Dragonfly dragonfly) {
                return joined(Stream.of(dragonfly.groups())
                        .flatMap(group -> inOrder(group).stream())
                        .toList());
            }
            return byDistance(occupied);
        }

        private Optional<Nest> ofBranch(Branch branch) {
            return joined(Stream.concat(
                            inOrder(branch.switches()).stream(),
                            branch.children().stream().flatMap(child -> ofBranch(child).stream()))
                    .toList());
        }

        private Optional<Nest> inOrder(int[] spots) {
            if (spots.length <= 1) {
                return IntStream.of(spots)
                        .filter(spot -> island.nodesAt(spot).length > 0)
                        .mapToObj(spot -> new Nest(new int[] {spot}, List.of()))
                        .findFirst();
            }
            return pair(
                    inOrder(Arrays.copyOf(spots, spots.length / 2)),
                    inOrder(Arrays.copyOfRange(spots, spots.length / 2, spots.length)));
        }

        private Optional<Nest> ofBox(Shape.Torus torus, int origin, List<Integer> extent) {
            int longest = extent.lastIndexOf(Collections.max(extent));
            int length = extent.get(longest);
            if (length == 1) {
                return inOrder(new int[] {torus.switchAt()[origin]});
            }
            int stride = torus.size().stream().limit(longest).reduce(1, (a, b) -> a * b);
            return pair(
                    ofBox(torus, origin, resized(extent, longest, length / 2)),
                    ofBox(torus, origin + stride * (length / 2), resized(extent, longest, length - length / 2)));
        }

        Optional<Nest> byDistance(int[] spots) {
            if (spots.length <= 2) {
                return inOrder(spots);
            }
            int pole = farthest(spots[0], spots);
            int antipode = farthest(pole, spots);
            int[] sorted = IntStream.of(spots)
                    .boxed()
                    .sorted(Comparator.comparingInt(spot ->
                            island.metric().hops(pole, spot) - island.metric().hops(antipode, spot)))
                    .mapToInt(Integer::intValue)
                    .toArray();
            return pair(
                    byDistance(Arrays.copyOf(sorted, sorted.length / 2)),
                    byDistance(Arrays.copyOfRange(sorted, sorted.length / 2, sorted.length)));
        }

        private int farthest(int from, int[] spots) {
            return IntStream.of(spots)
                    .boxed()
                    .max(Comparator.comparingInt(spot -> island.metric().hops(from, spot)))
                    .orElseThrow();
        }

        private static List<Integer> resized(List<Integer> extent, int dimension, int length) {
            return IntStream.range(0, extent.size())
                    .mapToObj(at -> at == dimension ? length : extent.get(at))
                    .toList();
        }

        private static Optional<Nest> joined(List<Nest> parts) {
            return parts.size() <= 1
                    ? parts.stream().findFirst()
                    : pair(
                            joined(parts.subList(0, parts.size() / 2)),
                            joined(parts.subList(parts.size() / 2, parts.size())));
        }

        private static Optional<Nest> pair(Optional<Nest> one, Optional<Nest> other) {
            return one.isEmpty() || other.isEmpty()
                    ? one.or(() -> other)
                    : Optional.of(one.get().beside(other.get()));
        }
    }

    Nest beside(Nest other) {
        return new Nest(
                IntStream.concat(IntStream.of(spots), IntStream.of(other.spots)).toArray(), List.of(this, other));
    }

    /** The parts at each depth, from the whole down. */
    List<List<Nest>> levels() {
        return Stream.iterate(
                        List.of(this),
                        level -> !level.isEmpty(),
                        level -> level.stream()
                                .flatMap(part -> part.halves.stream())
                                .toList())
                .toList();
    }
}
