package org.placewright.model.fabric;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Distance in any graph, by a breadth-first search from each spot that is asked about. The searches are cached, up to 32 MB. */
public final class GraphMetric implements Metric {
    private static final int MAX_CACHED_DISTANCES = 1 << 24;

    private final SwitchGraph graph;
    private final List<int[]> spotSwitches;
    private final Map<Integer, char[]> rows = new ConcurrentHashMap<>();

    GraphMetric(SwitchGraph graph, List<int[]> spotSwitches) {
        this.graph = graph;
        this.spotSwitches = spotSwitches;
    }

    @Override
    public int hops(int spot, int other) {
        return row(spot)[other];
    }

    @Override
    public void addDistances(long[] totals, int from, int times) {
        char[] row = row(from);
        for (int spot = 0; spot < totals.length; spot++) {
            totals[spot] += (long) times * row[spot];
        }
    }

    @Override
    public long pairwiseHops(int[] count) {
        int[] used =
                IntStream.range(0, count.length).filter(spot -> count[spot] > 0).toArray();
        long hops = 0;
        for (int i = 1; i < used.length; i++) {
            char[] row = row(used[i]);
            for (int j = 0; j < i; j++) {
                hops += (long) count[used[i]] * count[used[j]] * row[used[j]];
            }
        }
        return hops;
    }

    private char[] row(int spot) {
        if ((long) rows.size() * spotSwitches.size() > MAX_CACHED_DISTANCES) {
            rows.clear();
        }
        return rows.computeIfAbsent(spot, this::search);
    }

    private char[] search(int from) {
        int[] distance = graph.distancesFrom(spotSwitches.get(from));
        char[] row = new char[spotSwitches.size()];
        for (int spot = 0; spot < row.length; spot++) {
            int nearest = Character.MAX_VALUE;
            for (int s : spotSwitches.get(spot)) {
                nearest = Math.min(nearest, distance[s]);
            }
            row[spot] = (char) nearest;
        }
        return row;
    }
}
