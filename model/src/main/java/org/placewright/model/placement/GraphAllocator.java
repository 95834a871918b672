package org.placewright.model.placement;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Metric;

/**
 * A greedy heuristic for any fabric. Starting from each of several locations with many free nodes, it adds the location
 * that costs the fewest hops for each node gained, then improves the result by {@link LocalSearch}. {@link FreeNodeDistances}
 * breaks ties. Each start costs the locations in use times all locations.
 */
final class GraphAllocator implements LocationAllocator {
    private static final int MAX_SEEDS = 16;
    private static final long WORK_BUDGET = 2_000_000;

    private final Metric metric;

    GraphAllocator(Metric metric) {
        this.metric = metric;
    }

    @Override
    public int[] allocate(int[] min, int[] max, int total) {
        if (LocationAllocator.sum(min) > 0) {
            return grow(min, max, min.clone(), total);
        }
        FreeNodeDistances freeDistances = new FreeNodeDistances(metric, max);
        int[] mostFreeFirst = IntStream.range(0, max.length)
                .filter(location -> max[location] > 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(location -> -max[location])
                        .thenComparingLong(location -> -freeDistances.of(location)))
                .mapToInt(Integer::intValue)
                .toArray();
        if (max[mostFreeFirst[0]] >= total) {
            int[] counts = new int[max.length];
            counts[
                    Arrays.stream(mostFreeFirst)
                            .filter(location -> max[location] >= total)
                            .reduce((a, b) -> max[b] < max[a] ? b : a)
                            .orElseThrow()] = total;
            return counts;
        }
        long workForEach = (long) max.length * (total / max[mostFreeFirst[0]] + 1);
        int seedCandidates = (int) Arrays.stream(mostFreeFirst)
                .filter(location -> 2 * max[location] >= max[mostFreeFirst[0]])
                .count();
        int seeds = (int) Math.min(Math.min(MAX_SEEDS, seedCandidates), WORK_BUDGET / workForEach + 1);
        return freeDistances.best(IntStream.range(0, seeds)
                .mapToObj(seed -> {
                    int[] counts = new int[max.length];
                    int location = mostFreeFirst[seed * seedCandidates / seeds];
                    counts[location] = max[location];
                    return grow(min, max, counts, total);
                })
                .toList());
    }

    private int[] grow(int[] min, int[] max, int[] counts, int total) {
        long[] distance = LocalSearch.distances(metric, counts);
        int held = LocationAllocator.sum(counts);
        while (held < total) {
            int next = -1;
            double lowest = Double.MAX_VALUE;
            for (int location = 0; location < max.length; location++) {
                int gained = Math.min(max[location] - counts[location], total - held);
                // The nodes still to come are taken to lie as far from this location as those already held do.
                double cost = distance[location] * (double) (total - gained) / held;
                if (gained > 0 && cost < lowest) {
                    lowest = cost;
                    next = location;
                }
            }
            int gained = Math.min(max[next] - counts[next], total - held);
            counts[next] += gained;
            held += gained;
            metric.addDistances(distance, next, gained);
        }
        LocalSearch.improve(metric, min, max, counts, distance);
        return counts;
    }
}
