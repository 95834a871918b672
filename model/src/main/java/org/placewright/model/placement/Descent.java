package org.placewright.model.placement;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.placewright.model.fabric.Metric;

/**
 * Local search on any metric: moves nodes from one spot to another while that saves hops. Each step tries the few most
 * outlying spots in use against every spot with room, and so is linear in the number of spots.
 */
final class Descent {
    private static final int SOURCES_TRIED = 4;
    static final int MAX_STEPS = 256;

    private Descent() {}

    /** For each spot, the total distance to the counted nodes. */
    static long[] distances(Metric metric, int[] counts) {
        long[] distance = new long[counts.length];
        for (int spot = 0; spot < counts.length; spot++) {
            if (counts[spot] > 0) {
                metric.addDistances(distance, spot, counts[spot]);
            }
        }
        return distance;
    }

    static void improve(Metric metric, int[] least, int[] most, int[] take, long[] distance) {
        for (int step = 0; step < MAX_STEPS; step++) {
            long bestSaving = 0;
            int source = -1;
            int target = -1;
            for (int from : outlying(distance, spot -> take[spot] > least[spot])) {
                for (int to = 0; to < take.length; to++) {
                    long moved = Math.min(take[from] - least[from], most[to] - take[to]);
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
            int moved = Math.min(take[source] - least[source], most[target] - take[target]);
            take[source] -= moved;
            take[target] += moved;
            metric.addDistances(distance, source, -moved);
            metric.addDistances(distance, target, moved);
        }
    }

    /** The few farthest of the spots that could give up a node, farthest first. */
    static int[] outlying(long[] distance, IntPredicate canGive) {
        int[] farthest = new int[SOURCES_TRIED + 1];
        int count = 0;
        for (int spot = 0; spot < distance.length; spot++) {
            if (canGive.test(spot)) {
                int rank = count;
                for (; rank > 0 && distance[farthest[rank - 1]] <= distance[spot]; rank--) {
                    farthest[rank] = farthest[rank - 1];
                }
                farthest[rank] = spot;
                count = Math.min(count + 1, SOURCES_TRIED);
            }
        }
        return Arrays.copyOf(farthest, count);
    }
}
