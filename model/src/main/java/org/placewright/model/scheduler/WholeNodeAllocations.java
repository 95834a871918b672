package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Health;
import org.placewright.model.cluster.Placement;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.placement.Offer;
import org.placewright.model.placement.Placer;

/** Placement without queues or a clock: named jobs take whole nodes of the cluster, and give them back. */
public final class WholeNodeAllocations {
    private final Placer placer;
    private final BitSet free;
    private final BitSet cutOff;
    private final Map<String, int[]> held = new HashMap<>();

    public WholeNodeAllocations(Cluster cluster, Optional<Placement> placement) {
        placer = Placer.of(placement.orElse(Replay.usualScheduling(cluster).effectivePlacement()), Fabric.of(cluster));
        free = cluster.nodes()
                .where(node -> node.health().takesJobs() && node.hardware().cores() > 0)
                .toBitSet();
        cutOff =
                cluster.nodes().where(node -> node.health() == Health.NO_FABRIC).toBitSet();
    }

    /** The job's nodes, or none if it does not fit. */
    public int[] allocate(String job, int count) {
        int[] nodes = placer.place(Offer.ofWholeNodes(free, cutOff, count)).orElse(new int[0]);
        for (int node : nodes) {
            free.clear(node);
        }
        held.put(job, nodes);
        return nodes;
    }

    public void release(String job) {
        for (int node : Objects.requireNonNullElse(held.remove(job), new int[0])) {
            free.set(node);
        }
    }
}
