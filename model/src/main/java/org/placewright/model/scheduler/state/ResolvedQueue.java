package org.placewright.model.scheduler.state;

import java.util.ArrayList;
import java.util.List;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.node.NodeSet;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Scheduling;

/** A queue with its nodes worked out and the cluster's settings filled in. */
public record ResolvedQueue(
        int index, Queue definition, NodeSet nodes, Scheduling scheduling, List<String> destinations) {
    /** The time limit that a request has here, or {@link Run#FOREVER}. */
    public long timeLimit(Request request) {
        long longest = definition.limits().maxSeconds().orElse(Run.FOREVER);
        return request.limitSeconds()
                .orElse(Math.min(longest, definition.limits().defaultSeconds().orElse(longest)));
    }

    /** The rule goes on from the queue's name, as in "allows a job at most 4 nodes". */
    public Reason refusal(String rule) {
        return Reason.of(Reason.Code.QUEUE_LIMIT, definition.label() + " " + rule);
    }

    public Policy policy() {
        return scheduling.effectivePolicy();
    }

    public static List<ResolvedQueue> of(Cluster cluster) {
        List<ResolvedQueue> all = new ArrayList<>();
        for (Queue queue : cluster.effectiveQueues()) {
            all.add(new ResolvedQueue(
                    all.size(),
                    queue,
                    cluster.members(queue),
                    queue.scheduling().orElse(cluster.settings().scheduling()),
                    queue.destinations()));
        }
        return List.copyOf(all);
    }
}
