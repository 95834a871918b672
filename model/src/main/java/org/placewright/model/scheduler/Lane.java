package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.List;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.cluster.Policy;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Scheduling;

/** A queue as the engine sees it, with the cluster's settings filled in. */
record Lane(int index, Queue queue, NodeSet nodes, Scheduling scheduling, List<String> destinations) {
    Policy policy() {
        return scheduling.effectivePolicy();
    }

    static List<Lane> of(Cluster cluster) {
        List<Lane> lanes = new ArrayList<>();
        for (Queue queue : cluster.effectiveQueues()) {
            lanes.add(new Lane(
                    lanes.size(),
                    queue,
                    cluster.members(queue),
                    queue.scheduling().orElse(cluster.profile().scheduling()),
                    queue.destinations()));
        }
        return List.copyOf(lanes);
    }
}
