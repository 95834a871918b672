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
 * A recursive bisection of a fabric, down to single locations, in which each part is as compact as the shape allows.
 * Trees and dragonflies are split between branches, hypercubes and tori across a dimension, and other graphs between
 * two distant locations. A part is never empty, and has two halves or none. It takes O(n log n) time in the locations,
 * not counting distance look-ups.
 */
record BisectionTree(int[] locations, List<BisectionTree> halves) {
    static Optional<BisectionTree> of(Island island) {
        Builder builder = new Builder(island);
        int[] occupied = IntStream.range(0, island.locationCount())
                .filter(location -> island.nodesAt(location).length > 0)
                .toArray();
        // A node with several adapters stands at a location that is no switch, and so has no place in a shape.
        return IntStream.of(occupied)
                        .allMatch(location -> location < island.graph().size())
                ? builder.ofShape(occupied)
                : builder.byDistance(occupied);
    }

    private record Builder(Island island) {
        Optional<BisectionTree> ofShape(int[] occupied) {
            Shape shape = island.shape();
            if (shape instanceof Shape.Tiered tiered) {
                return ofBranch(tiered.root())
                        .filter(tree -> tree.locations().length == occupied.length)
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

        private Optional<BisectionTree> ofBranch(Branch branch) {
            return joined(Stream.concat(
                            inOrder(branch.switches()).stream(),
                            branch.children().stream().flatMap(child -> ofBranch(child).stream()))
                    .toList());
        }

        private Optional<BisectionTree> inOrder(int[] locations) {
            if (locations.length <= 1) {
                return IntStream.of(locations)
                        .filter(location -> island.nodesAt(location).length > 0)
                        .mapToObj(location -> new BisectionTree(new int[] {location}, List.of()))
                        .findFirst();
            }
            return pair(
                    inOrder(Arrays.copyOf(locations, locations.length / 2)),
                    inOrder(Arrays.copyOfRange(locations, locations.length / 2, locations.length)));
        }

        private Optional<BisectionTree> ofBox(Shape.Torus torus, int origin, List<Integer> extent) {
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

        Optional<BisectionTree> byDistance(int[] locations) {
            if (locations.length <= 2) {
                return inOrder(locations);
            }
            int left = farthest(locations[0], locations);
            int right = farthest(left, locations);
            int[] sorted = IntStream.of(locations)
                    .boxed()
                    .sorted(Comparator.comparingInt(location -> island.metric().hops(left, location)
                            - island.metric().hops(right, location)))
                    .mapToInt(Integer::intValue)
                    .toArray();
            return pair(
                    byDistance(Arrays.copyOf(sorted, sorted.length / 2)),
                    byDistance(Arrays.copyOfRange(sorted, sorted.length / 2, sorted.length)));
        }

        private int farthest(int from, int[] locations) {
            return IntStream.of(locations)
                    .boxed()
                    .max(Comparator.comparingInt(location -> island.metric().hops(from, location)))
                    .orElseThrow();
        }

        private static List<Integer> resized(List<Integer> extent, int dimension, int length) {
            return IntStream.range(0, extent.size())
                    .mapToObj(at -> at == dimension ? length : extent.get(at))
                    .toList();
        }

        private static Optional<BisectionTree> joined(List<BisectionTree> parts) {
            return parts.size() <= 1
                    ? parts.stream().findFirst()
                    : pair(
                            joined(parts.subList(0, parts.size() / 2)),
                            joined(parts.subList(parts.size() / 2, parts.size())));
        }

        private static Optional<BisectionTree> pair(Optional<BisectionTree> one, Optional<BisectionTree> other) {
            return one.isEmpty() || other.isEmpty()
                    ? one.or(() -> other)
                    : Optional.of(one.get().joinedWith(other.get()));
        }
    }

    BisectionTree joinedWith(BisectionTree other) {
        return new BisectionTree(
                IntStream.concat(IntStream.of(locations), IntStream.of(other.locations))
                        .toArray(),
                List.of(this, other));
    }

    /** The parts at each depth, from the whole down. */
    List<List<BisectionTree>> levels() {
        return Stream.iterate(
                        List.of(this),
                        level -> !level.isEmpty(),
                        level -> level.stream()
                                .flatMap(part -> part.halves.stream())
                                .toList())
                .toList();
    }
}
