package org.placewright.model.placement;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.placewright.model.fabric.Metric;

/**
 * Local search on any metric: moves nodes from one location to another while that saves hops. Each step tries the few most
 * outlying locations in use against every location with room, and so is linear in the number of locations.
 */
final class LocalSearch {
    private static final int SOURCES_TRIED = 4;
    static final int MAX_STEPS = 256;

    private LocalSearch() {}

    /** For each location, the total distance to the counted nodes. */
    static long[] distances(Metric metric, int[] counts) {
        long[] distance = new long[counts.length];
        for (int location = 0; location < counts.length; location++) {
            if (counts[location] > 0) {
                metric.addDistances(distance, location, counts[location]);
            }
        }
        return distance;
    }

    static void improve(Metric metric, int[] min, int[] max, int[] counts, long[] distance) {
        for (int step = 0; step < MAX_STEPS; step++) {
            long bestSaving = 0;
            int source = -1;
            int target = -1;
            for (int from : farthestInUse(distance, location -> counts[location] > min[location])) {
                for (int to = 0; to < counts.length; to++) {
                    long moved = Math.min(counts[from] - min[from], max[to] - counts[to]);
                    long saving = moved == 0 || to == from
                            ? 0
                            : moved * (distance[from] - distance[to] + moved * metric.hops(from, to));
                    if (saving > bestSaving) {
                        bestSaving = saving;
                        source = from;
                        target = to;
                    }
                }
            }
            if (source < 0) {
                return;
            }
            int moved = Math.min(counts[source] - min[source], max[target] - counts[target]);
            counts[source] -= moved;
            counts[target] += moved;
            metric.addDistances(distance, source, -moved);
            metric.addDistances(distance, target, moved);
        }
    }

    /** The few farthest of the locations that could give up a node, farthest first. */
    static int[] farthestInUse(long[] distance, IntPredicate canGive) {
        int[] farthest = new int[SOURCES_TRIED + 1];
        int count = 0;
        for (int location = 0; location < distance.length; location++) {
            if (canGive.test(location)) {
                int rank = count;
                for (; rank > 0 && distance[farthest[rank - 1]] <= distance[location]; rank--) {
                    farthest[rank] = farthest[rank - 1];
                }
                farthest[rank] = location;
                count = Math.min(count + 1, SOURCES_TRIED);
            }
        }
        return Arrays.copyOf(farthest, count);
    }
}
