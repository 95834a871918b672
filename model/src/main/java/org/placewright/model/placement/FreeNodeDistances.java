package org.placewright.model.placement;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Metric;

/**
 * How far each location is from the free nodes. Of equally good placements the farthest is taken, so that jobs fill
 * gaps and edges, and large free regions stay whole. On a large fabric the free locations are sampled.
 */
final class FreeNodeDistances {
    private static final int WORK_BUDGET = 50_000;

    private final Metric metric;
    private final int[] free;
    private long[] distance = {};

    FreeNodeDistances(Metric metric, int[] free) {
        this.metric = metric;
        this.free = free;
    }

    long of(int location) {
        if (distance.length == 0) {
            distance = new long[free.length];
            int[] open =
                    IntStream.range(0, free.length).filter(at -> free[at] > 0).toArray();
            int samples = Math.min(open.length, WORK_BUDGET / free.length + 1);
            for (int sample = 0; sample < samples; sample++) {
                int from = open[(int) ((long) sample * open.length / samples)];
                metric.addDistances(distance, from, free[from]);
            }
        }
        return distance[location];
    }

    /** The allocation with the fewest hops. A tie goes to the one farthest from the free nodes. */
    int[] best(List<int[]> choices) {
        int[] best = choices.get(0);
        long fewestHops = Long.MAX_VALUE;
        for (int[] counts : choices) {
            long hops = metric.pairwiseHops(counts);
            if (hops < fewestHops || (hops == fewestHops && !Arrays.equals(counts, best) && of(counts) > of(best))) {
                best = counts;
                fewestHops = hops;
            }
        }
        return best;
    }

    private long of(int[] counts) {
        long total = 0;
        for (int location = 0; location < counts.length; location++) {
            total += counts[location] == 0 ? 0 : counts[location] * of(location);
        }
        return total;
    }
}
