package org.placewright.model.placement;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Shape;

/** Orders of a cluster's nodes, and what each costs a scheduler that hands nodes out in list order. */
public final class NodeOrder {
    private static final int LEAST_SAMPLES = 200;
    private static final int MOST_SAMPLES = 5_000;
    private static final int NODES_SAMPLED = 400_000;

    private NodeOrder() {}

    /** Consecutive nodes are close: Gray order on a hypercube, and else the order of the nested halves. Nodes on no switch come last. */
    public static int[] close(Cluster cluster, Fabric fabric) {
        return bySpots(cluster, fabric, true);
    }

    /** On a hypercube, binary order. Elsewhere it is the same as {@link #close}. */
    public static int[] binary(Cluster cluster, Fabric fabric) {
        return bySpots(cluster, fabric, false);
    }

    private static int[] bySpots(Cluster cluster, Fabric fabric, boolean gray) {
        IntStream cabled = fabric.islands().stream()
                .flatMapToInt(island -> (gray && island.shape() instanceof Shape.Hypercube cube
                                ? IntStream.range(0, cube.switchAt().length)
                                        .map(step -> cube.switchAt()[step ^ (step >> 1)])
                                : Nest.of(island).stream().flatMapToInt(nest -> IntStream.of(nest.spots())))
                        .flatMap(spot -> IntStream.of(island.nodesAt(spot))));
        return IntStream.concat(cabled, cluster.nodes().all().stream())
                .distinct()
                .toArray();
    }

    /** Of a job on so many consecutive nodes, over evenly spread starts; runs that no fabric joins are left out. */
    public static OptionalDouble meanHops(Fabric fabric, int[] order, int size) {
        int starts = order.length - size + 1;
        int samples = Math.min(starts, Math.max(LEAST_SAMPLES, Math.min(MOST_SAMPLES, NODES_SAMPLED / size)));
        return IntStream.range(0, samples)
                .map(sample -> (int) ((long) sample * starts / samples))
                .mapToObj(start -> fabric.meanHops(Arrays.copyOfRange(order, start, start + size)))
                .flatMapToDouble(OptionalDouble::stream)
                .average();
    }
}
