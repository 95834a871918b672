package org.placewright.model.placement;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Metric;

/**
 * How far each spot is from the free nodes. Of equally good places the most remote is taken, so that jobs fill the
 * pockets and the rims, and large free regions stay whole. A large fabric's free spots are sampled.
 */
final class Remoteness {
    private static final int WORK_BUDGET = 50_000;

    private final Metric metric;
    private final int[] free;
    private long[] distance = {};

    Remoteness(Metric metric, int[] free) {
        this.metric = metric;
        this.free = free;
    }

    long of(int spot) {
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
        return distance[spot];
    }

    /** Of some counts by spot, that with the fewest hops, and then the most remote. */
    int[] best(List<int[]> choices) {
        int[] best = choices.get(0);
        long fewestHops = Long.MAX_VALUE;
        for (int[] take : choices) {
            long hops = metric.pairwiseHops(take);
            if (hops < fewestHops || (hops == fewestHops && !Arrays.equals(take, best) && of(take) > of(best))) {
                best = take;
                fewestHops = hops;
            }
        }
        return best;
    }

    private long of(int[] take) {
        long total = 0;
        for (int spot = 0; spot < take.length; spot++) {
            total += take[spot] == 0 ? 0 : take[spot] * of(spot);
        }
        return total;
    }
}
