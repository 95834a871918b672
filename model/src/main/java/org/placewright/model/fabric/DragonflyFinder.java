package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Recognises a dragonfly: equal groups, each fully meshed, and every pair of groups linked. A switch's group is the
 * largest mesh that can be grown greedily from it and one neighbour. Costs the cube of the degree for each group.
 */
final class DragonflyFinder {
    private static final int MAX_DEGREE = 512;

    private DragonflyFinder() {}

    static Optional<Shape> find(SwitchGraph graph) {
        int[] groupOf = new int[graph.size()];
        Arrays.fill(groupOf, -1);
        List<int[]> groups = new ArrayList<>();
        for (int s = 0; s < graph.size(); s++) {
            if (groupOf[s] < 0) {
                int[] group = graph.neighbours(s).length > MAX_DEGREE ? new int[0] : largestMesh(graph, s, groupOf);
                if (group.length < 3 || (!groups.isEmpty() && group.length != groups.get(0).length)) {
                    return Optional.empty();
                }
                Arrays.stream(group).forEach(member -> groupOf[member] = groups.size());
                groups.add(group);
            }
        }
        boolean allLinked = groups.size() > 1
                && groups.stream()
                        .allMatch(group -> Arrays.stream(group)
                                        .flatMap(s -> Arrays.stream(graph.neighbours(s)))
                                        .map(s -> groupOf[s])
                                        .distinct()
                                        .count()
                                == groups.size());
        return allLinked ? Optional.of(new Shape.Dragonfly(groups.toArray(int[][]::new))) : Optional.empty();
    }

    private static int[] largestMesh(SwitchGraph graph, int start, int[] groupOf) {
        int[] free = Arrays.stream(graph.neighbours(start))
                .filter(s -> groupOf[s] < 0)
                .toArray();
        List<Integer> best = List.of();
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
            if (mesh.size() > best.size()) {
                best = mesh;
            }
        }
        return best.stream().mapToInt(Integer::intValue).sorted().toArray();
    }
}
