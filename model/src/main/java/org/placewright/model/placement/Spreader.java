package org.placewright.model.placement;

import org.placewright.model.fabric.CubeMetric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.TreeMetric;

/** Decides how many of a job's nodes stand at each spot, so that the hops between them are few. */
interface Spreader {
    /** A count for each spot, from its least to its most, adding up to the total. Such counts must exist. */
    int[] spread(int[] least, int[] most, int total);

    static Spreader of(Island island) {
        if (island.metric() instanceof TreeMetric tree) {
            return new TreeSpreader(tree);
        }
        return island.metric() instanceof CubeMetric cube ? new CubeSpreader(cube) : new GraphSpreader(island.metric());
    }

    static int sum(int[] counts) {
        int sum = 0;
        for (int count : counts) {
            sum += count;
        }
        return sum;
    }
}
