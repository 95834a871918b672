package org.placewright.model.fabric;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Distance in any graph, by a breadth-first search from each location that is asked about. The searches are cached, up to 32 MB. */
public final class GraphMetric implements Metric {
    private static final int MAX_CACHED_DISTANCES = 1 << 24;

    private final SwitchGraph graph;
    private final List<int[]> locationSwitches;
    private final Map<Integer, char[]> rows = new ConcurrentHashMap<>();

    GraphMetric(SwitchGraph graph, List<int[]> locationSwitches) {
        this.graph = graph;
        this.locationSwitches = locationSwitches;
    }

    @Override
    public int hops(int location, int other) {
        return row(location)[other];
    }

    @Override
    public void addDistances(long[] totals, int from, int times) {
        char[] row = row(from);
        for (int location = 0; location < totals.length; location++) {
            totals[location] += (long) times * row[location];
        }
    }

    @Override
    public long pairwiseHops(int[] count) {
        int[] used = IntStream.range(0, count.length)
                .filter(location -> count[location] > 0)
                .toArray();
        long hops = 0;
        for (int i = 1; i < used.length; i++) {
            char[] row = row(used[i]);
            for (int j = 0; j < i; j++) {
                hops += (long) count[used[i]] * count[used[j]] * row[used[j]];
            }
        }
        return hops;
    }

    private char[] row(int location) {
        if ((long) rows.size() * locationSwitches.size() > MAX_CACHED_DISTANCES) {
            rows.clear();
        }
        return rows.computeIfAbsent(location, this::search);
    }

    private char[] search(int from) {
        int[] distance = graph.distancesFrom(locationSwitches.get(from));
        char[] row = new char[locationSwitches.size()];
        for (int location = 0; location < row.length; location++) {
            int nearest = Character.MAX_VALUE;
            for (int s : locationSwitches.get(location)) {
                nearest = Math.min(nearest, distance[s]);
            }
            row[location] = (char) nearest;
        }
        return row;
    }
}
