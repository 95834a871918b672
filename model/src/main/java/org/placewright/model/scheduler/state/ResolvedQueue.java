package org.placewright.model.scheduler.state;

import java.util.ArrayList;
import java.util.List;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.node.NodeSet;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;

/** A queue with its nodes worked out, and a definition in which the cluster's settings are filled in. */
public record ResolvedQueue(int index, Queue definition, NodeSet nodes, List<String> destinations) {
    /** The time limit that a request has here, or {@link Run#FOREVER}. */
    public long timeLimit(Request request) {
        long longest = definition.get(Settings.MAX_TIME).orElse(Run.FOREVER);
        long asked = request.is(Request.Flag.UNLIMITED)
                ? Run.FOREVER
                : request.limitSeconds()
                        .orElse(Math.min(
                                longest, definition.get(Settings.DEFAULT_TIME).orElse(longest)));
        return request.option(JobOption.LeastTime.class)
                .map(least -> Math.max(least.seconds(), Math.min(asked, longest)))
                .orElse(asked);
    }

    /** The rule goes on from the queue's name, as in "allows a job at most 4 nodes". */
    public Reason refusal(String rule) {
        return Reason.of(Reason.Code.QUEUE_LIMIT, definition.label() + " " + rule);
    }

    public ResolvedQueue with(Queue value) {
        return value.equals(definition) ? this : new ResolvedQueue(index, value, nodes, destinations);
    }

    /** Its bit in a mask of queues. Beyond 64 queues, several share one. */
    public long bit() {
        return 1L << index;
    }

    public Policy policy() {
        return Policy.of(definition.settings());
    }

    public Placement placement() {
        return Placement.of(definition.settings());
    }

    /** An isolated job's nodes would otherwise carry other jobs' traffic. */
    public boolean givesWholeNodes() {
        return get(Settings.WHOLE_NODES) || placement() == Placement.ISOLATED;
    }

    public <T> T get(Setting<T> setting) {
        return definition.get(setting);
    }

    public static List<ResolvedQueue> of(Cluster cluster) {
        List<ResolvedQueue> all = new ArrayList<>();
        for (Queue queue : cluster.effectiveQueues()) {
            all.add(new ResolvedQueue(
                    all.size(), queue.inheriting(cluster.settings()), cluster.members(queue), queue.destinations()));
        }
        return List.copyOf(all);
    }
}
