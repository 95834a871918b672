package org.placewright.model.scheduler;

import java.util.BitSet;
import org.placewright.model.cluster.Limits;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Run;

/**
 * A request resolved against the cluster.
 *
 * @param nodes the healthy nodes of its queue that meet its constraint and could hold one unit
 * @param limitSeconds its time limit, or {@link Run#FOREVER}
 * @param needsRepair whether it fits only with nodes that are now down, drained or cut off
 */
record Demand(Lane lane, Chunk chunk, boolean wholeNodes, BitSet nodes, long limitSeconds, boolean needsRepair) {
    long cores() {
        return (long) chunk.count() * chunk.each().cores();
    }

    int maxNodes() {
        return lane.queue().limits().of(Limits.Count.MAX_NODES).orElse(Integer.MAX_VALUE);
    }

    /** Whether its queue's limit on nodes depends on how its tasks are packed. */
    boolean mayExceedNodeLimit() {
        return chunk.count() > maxNodes();
    }

    long deadline(long start) {
        return Math.min(Run.FOREVER, start + limitSeconds);
    }
}
