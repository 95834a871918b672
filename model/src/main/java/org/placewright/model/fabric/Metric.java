package org.placewright.model.fabric;

/** Distance between the locations of one island, in links between switches along a shortest path. */
public sealed interface Metric permits TreeMetric, CubeMetric, GraphMetric {
    int hops(int location, int other);

    /** The hops between every two nodes, added up, given how many stand at each location. */
    long pairwiseHops(int[] count);

    /** Adds to each location's total its distance from one location, so many times. */
    default void addDistances(long[] totals, int from, int times) {
        for (int location = 0; location < totals.length; location++) {
            totals[location] += (long) times * hops(from, location);
        }
    }
}
