package org.placewright.model.placement;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Shape;

/** Orders of a cluster's nodes, and what each costs a scheduler that hands nodes out in list order. */
public final class NodeOrder {
    private static final int MIN_SAMPLES = 200;
    private static final int MAX_SAMPLES = 5_000;
    private static final int NODES_SAMPLED = 400_000;

    private NodeOrder() {}

    /** Consecutive nodes are close: Gray order on a hypercube, and else the order of the nested halves. Nodes on no switch come last. */
    public static int[] byLocality(Cluster cluster, Fabric fabric) {
        return byLocations(cluster, fabric, true);
    }

    /** On a hypercube, binary order. Elsewhere it is the same as {@link #byLocality}. */
    public static int[] binary(Cluster cluster, Fabric fabric) {
        return byLocations(cluster, fabric, false);
    }

    private static int[] byLocations(Cluster cluster, Fabric fabric, boolean gray) {
        IntStream onFabric = fabric.islands().stream()
                .flatMapToInt(island -> (gray && island.shape() instanceof Shape.Hypercube cube
                                ? IntStream.range(0, cube.switchAt().length)
                                        .map(step -> cube.switchAt()[step ^ (step >> 1)])
                                : BisectionTree.of(island).stream()
                                        .flatMapToInt(tree -> IntStream.of(tree.locations())))
                        .flatMap(location -> IntStream.of(island.nodesAt(location))));
        return IntStream.concat(onFabric, cluster.nodes().all().stream())
                .distinct()
                .toArray();
    }

    /**
     * The mean hops of a job on {@code size} consecutive nodes, sampled at evenly spread starts. Runs that span
     * unconnected fabrics are left out.
     */
    public static OptionalDouble meanHops(Fabric fabric, int[] order, int size) {
        int starts = order.length - size + 1;
        int samples = Math.min(starts, Math.max(MIN_SAMPLES, Math.min(MAX_SAMPLES, NODES_SAMPLED / size)));
        return IntStream.range(0, samples)
                .map(sample -> (int) ((long) sample * starts / samples))
                .mapToObj(start -> fabric.meanHops(Arrays.copyOfRange(order, start, start + size)))
                .flatMapToDouble(OptionalDouble::stream)
                .average();
    }
}
