package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds equal groups of switches that are fully meshed, or nearly. A switch's mesh is the largest that can be grown
 * greedily from it and one neighbour. Whole meshes are taken first, and each that falls short is then filled up with the
 * switches that have most links into it. Costs the cube of the degree for each group.
 */
final class DragonflyFinder {
    private static final int MAX_DEGREE = 512;
    private static final int SAMPLED = 9;

    private final SwitchGraph graph;
    private final BitSet taken = new BitSet();
    private final List<int[]> groups = new ArrayList<>();

    private DragonflyFinder(SwitchGraph graph) {
        this.graph = graph;
    }

    static Optional<int[][]> groups(SwitchGraph graph) {
        return IntStream.range(0, graph.size()).anyMatch(s -> graph.neighbours(s).length > MAX_DEGREE)
                ? Optional.empty()
                : new DragonflyFinder(graph).find();
    }

    private Optional<int[][]> find() {
        int size = CablingFaults.mostCommon(IntStream.range(0, SAMPLED)
                .map(sample -> largestMesh(sample * graph.size() / SAMPLED).size()));
        if (size < 3 || size == graph.size() || graph.size() % size != 0) {
            return Optional.empty();
        }
        for (int s = 0; s < graph.size(); s++) {
            List<Integer> mesh = taken.get(s) ? List.of() : largestMesh(s);
            if (mesh.size() == size) {
                take(mesh);
            }
        }
        for (int s = taken.nextClearBit(0); s < graph.size(); s = taken.nextClearBit(s)) {
            List<Integer> mesh = new ArrayList<>(largestMesh(s));
            while (mesh.size() < size) {
                Optional<Integer> nearest = mesh.stream()
                        .flatMapToInt(this::freeNeighbours)
                        .boxed()
                        .filter(other -> !mesh.contains(other))
                        .max(Comparator.comparingLong(other -> mesh.stream()
                                .filter(member -> graph.adjacent(other, member))
                                .count()));
                if (nearest.isEmpty()) {
                    return Optional.empty();
                }
                mesh.add(nearest.get());
            }
            if (mesh.size() > size) {
                return Optional.empty();
            }
            take(mesh);
        }
        groups.sort(Comparator.comparingInt(group -> group[0]));
        return Optional.of(groups.toArray(int[][]::new));
    }

    private void take(List<Integer> mesh) {
        mesh.forEach(taken::set);
        groups.add(mesh.stream().mapToInt(Integer::intValue).sorted().toArray());
    }

    private IntStream freeNeighbours(int s) {
        return IntStream.of(graph.neighbours(s)).filter(other -> !taken.get(other));
    }

    private List<Integer> largestMesh(int start) {
        int[] free = freeNeighbours(start).toArray();
        List<Integer> best = List.of(start);
        for (int second : free) {
            if (best.contains(second)) {
                continue;
            }
            List<Integer> mesh = new ArrayList<>(List.of(start, second));
            for (int candidate : free) {
                if (mesh.stream().allMatch(member -> graph.adjacent(candidate, member))) {
                    mesh.add(candidate);
                }
            }
            best = mesh.size() > best.size() ? mesh : best;
        }
        return best;
    }
}
