package org.placewright.model.placement;

import org.placewright.model.fabric.CubeMetric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Shape;
import org.placewright.model.fabric.TreeMetric;

/** Decides how many of a job's nodes stand at each location, so that the hops between them are few. */
interface LocationAllocator {
    /**
     * A count for each location, between its {@code min} and {@code max}, adding up to the total. Such counts must
     * exist.
     */
    int[] allocate(int[] min, int[] max, int total);

    static LocationAllocator of(Island island) {
        if (island.shape() instanceof Shape.Dragonfly dragonfly) {
            return new DragonflyAllocator(island, dragonfly);
        }
        if (island.metric() instanceof TreeMetric tree) {
            return new TreeAllocator(tree);
        }
        return island.metric() instanceof CubeMetric cube
                ? new CubeAllocator(cube)
                : new GraphAllocator(island.metric());
    }

    static int sum(int[] counts) {
        int sum = 0;
        for (int count : counts) {
            sum += count;
        }
        return sum;
    }
}
