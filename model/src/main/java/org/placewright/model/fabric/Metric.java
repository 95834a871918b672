package org.placewright.model.fabric;

/** Distance between the spots of one island, in links between switches along a shortest path. */
public sealed interface Metric permits TreeMetric, CubeMetric, GraphMetric {
    int hops(int spot, int other);

    /** The hops between every two nodes, added up, given how many stand at each spot. */
    long pairwiseHops(int[] count);

    /** Adds to each spot's total its distance from one spot, so many times. */
    default void addDistances(long[] totals, int from, int times) {
        for (int spot = 0; spot < totals.length; spot++) {
            totals[spot] += (long) times * hops(from, spot);
        }
    }
}
