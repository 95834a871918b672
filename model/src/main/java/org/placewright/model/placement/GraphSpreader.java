package org.placewright.model.placement;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Metric;

/**
 * A heuristic for any fabric. From each of several roomy seeds it adds the spot that looks cheapest for each node gained,
 * then improves the result by {@link Descent}. Equal hops are settled by {@link Remoteness}.
 * Each seed costs the spots in use times all spots.
 */
final class GraphSpreader implements Spreader {
    private static final int MAX_SEEDS = 16;
    private static final long WORK_BUDGET = 2_000_000;

    private final Metric metric;

    GraphSpreader(Metric metric) {
        this.metric = metric;
    }

    @Override
    public int[] spread(int[] least, int[] most, int total) {
        if (Spreader.sum(least) > 0) {
            return grow(least, most, least.clone(), total);
        }
        Remoteness remoteness = new Remoteness(metric, most);
        int[] roomiest = IntStream.range(0, most.length)
                .filter(spot -> most[spot] > 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(spot -> -most[spot])
                        .thenComparingLong(spot -> -remoteness.of(spot)))
                .mapToInt(Integer::intValue)
                .toArray();
        if (most[roomiest[0]] >= total) {
            int[] take = new int[most.length];
            take[
                    Arrays.stream(roomiest)
                            .filter(spot -> most[spot] >= total)
                            .reduce((a, b) -> most[b] < most[a] ? b : a)
                            .orElseThrow()] = total;
            return take;
        }
        long workForEach = (long) most.length * (total / most[roomiest[0]] + 1);
        int roomy = (int) Arrays.stream(roomiest)
                .filter(spot -> 2 * most[spot] >= most[roomiest[0]])
                .count();
        int seeds = (int) Math.min(Math.min(MAX_SEEDS, roomy), WORK_BUDGET / workForEach + 1);
        return remoteness.best(IntStream.range(0, seeds)
                .mapToObj(seed -> {
                    int[] take = new int[most.length];
                    int spot = roomiest[seed * roomy / seeds];
                    take[spot] = most[spot];
                    return grow(least, most, take, total);
                })
                .toList());
    }

    private int[] grow(int[] least, int[] most, int[] take, int total) {
        long[] distance = Descent.distances(metric, take);
        int held = Spreader.sum(take);
        while (held < total) {
            int next = -1;
            double lowest = Double.MAX_VALUE;
            for (int spot = 0; spot < most.length; spot++) {
                int gained = Math.min(most[spot] - take[spot], total - held);
                // The nodes still to come are taken to lie as far from this spot as those already held do.
                double cost = distance[spot] * (double) (total - gained) / held;
                if (gained > 0 && cost < lowest) {
                    lowest = cost;
                    next = spot;
                }
            }
            int gained = Math.min(most[next] - take[next], total - held);
            take[next] += gained;
            held += gained;
            metric.addDistances(distance, next, gained);
        }
        Descent.improve(metric, least, most, take, distance);
        return take;
    }
}
