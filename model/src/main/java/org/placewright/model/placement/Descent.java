package org.placewright.model.placement;

import java.util.Arrays;
import org.placewright.model.fabric.Metric;

/**
 * Local search on any metric: moves nodes from one spot to another while that saves hops. Each step tries the few most
 * outlying spots in use against every spot with room, and so is linear in the number of spots.
 */
final class Descent {
    private static final int SOURCES_TRIED = 4;
    private static final int MAX_STEPS = 256;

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
            for (int from : outlying(least, take, distance)) {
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

    private static int[] outlying(int[] least, int[] take, long[] distance) {
        long[] nearestFirst = new long[take.length];
        int count = 0;
        for (int spot = 0; spot < take.length; spot++) {
            if (take[spot] > least[spot]) {
                nearestFirst[count++] = distance[spot] * take.length + spot;
            }
        }
        Arrays.sort(nearestFirst, 0, count);
        int[] farthest = new int[Math.min(count, SOURCES_TRIED)];
        for (int i = 0; i < farthest.length; i++) {
            farthest[i] = (int) (nearestFirst[count - 1 - i] % take.length);
        }
        return farthest;
    }
}
