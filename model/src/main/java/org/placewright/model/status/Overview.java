package org.placewright.model.status;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.explain.WaitCauses;
import org.placewright.model.job.Job;
import org.placewright.model.job.WaitCause;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.text.Words;

/**
 * A cluster at a glance. It costs the jobs, and the nodes of each queue.
 *
 * @param jobsAreKnown false where the scheduler hides jobs, so that the counts are only of those that it shows
 */
public record Overview(
        List<Capacity> capacities,
        boolean jobsAreKnown,
        JobCounts jobs,
        List<Overview.QueueLoad> queues,
        List<Attention> attention) {
    /** The idle nodes take jobs, and run none. */
    public record QueueLoad(String name, Supply cores, NodeSet idleNodes, JobCounts jobs) {}

    public static Overview of(Cluster cluster, EngineState state, NodeUsage usage, WaitCauses causes) {
        NodeTable nodes = cluster.nodes();
        Availability availability = new Availability(nodes, usage, state);
        Function<Job, List<String>> queuesOf = queuesOfJobs(cluster);
        JobCounts all = new JobCounts();
        Map<String, JobCounts> byQueue = new HashMap<>();
        for (Job job : state.jobs()) {
            Optional<WaitCause> cause = causes.of(job);
            all.add(job, cause);
            queuesOf.apply(job)
                    .forEach(queue -> byQueue.computeIfAbsent(queue, any -> new JobCounts())
                            .add(job, cause));
        }

        NodeSet idle = nodes.having(spec -> spec.condition().takesJobs())
                .minus(usage.busy())
                .minus(usage.unknown());
        List<QueueLoad> queues = cluster.effectiveQueues().stream()
                .map(queue -> new QueueLoad(
                        queue.name(),
                        availability.of(ResourceKind.CORES, cluster.members(queue)),
                        idle.and(cluster.members(queue)),
                        byQueue.getOrDefault(queue.name(), new JobCounts())))
                .toList();
        return new Overview(
                Capacity.of(nodes, availability),
                QueueStatus.jobsAreKnown(cluster, state),
                all,
                queues,
                Attention.of(cluster, state, availability, all, queues));
    }

    /** The queues that a job counts in: that which it runs in, or else all that it asks for. It is for one thread. */
    public static Function<Job, List<String>> queuesOfJobs(Cluster cluster) {
        List<String> usual = cluster.defaultQueue().map(Queue::name).stream().toList();
        Map<String, List<String>> known = new HashMap<>();
        return job -> job.queue().isEmpty() || cluster.queues().isEmpty()
                ? usual
                : known.computeIfAbsent(job.queue(), Words::list);
    }
}
