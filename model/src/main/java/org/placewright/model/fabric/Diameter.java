package org.placewright.model.fabric;

import java.util.stream.IntStream;
import org.placewright.model.text.Words;

/**
 * The most hops between two switches that carry nodes. It searches breadth first from each of them or, where that would
 * take too long, from an even sample, which can only fall short.
 */
public record Diameter(int hops, boolean exact) {
    private static final long WORK_BUDGET = 200_000_000;

    static Diameter of(Island island) {
        SwitchGraph graph = island.graph();
        int[] carrying = IntStream.range(0, graph.size())
                .filter(s -> graph.nodes(s).length > 0)
                .toArray();
        // These look the same from every switch.
        boolean symmetric = carrying.length == graph.size()
                && island.faults().isEmpty()
                && (island.shape() instanceof Shape.Hypercube || island.shape() instanceof Shape.Torus);
        int searches = symmetric ? 1 : (int) Math.min(carrying.length, WORK_BUDGET / (2L * graph.pairCount() + 1) + 1);
        int hops = IntStream.range(0, searches)
                .mapToObj(search -> graph.distancesFrom(carrying[(int) ((long) search * carrying.length / searches)]))
                .flatMapToInt(distance -> IntStream.of(carrying).map(s -> distance[s]))
                .max()
                .orElse(0);
        return new Diameter(hops, symmetric || searches == carrying.length);
    }

    @Override
    public String toString() {
        return exact ? Words.count(hops, "hop") : "at least " + Words.count(hops, "hop") + " (an estimate)";
    }
}
