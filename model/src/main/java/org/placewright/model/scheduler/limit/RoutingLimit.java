package org.placewright.model.scheduler.limit;

import java.util.Optional;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** A job stays in its routing queue while the queue that it is to go to is full. */
public record RoutingLimit(PbsSite site) implements Limit {
    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return site.queue(site.queueOf(job)).routes()
                && !site.queue(queue.name()).queuedLimits().isEmpty();
    }

    @Override
    public Optional<Reason> delay(Job job, ResolvedRequest option, ClusterState state) {
        return state.jobs()
                .queued(site)
                .excessOnRouting(job.request(), option.queue().definition().name())
                .map(excess -> Reason.of(
                        Reason.Code.RUNNING_LIMIT,
                        "it waits in "
                                + site.queue(site.queueOf(job)).attributes().owner() + ", since "
                                + excess.ofQueuedJobs()));
    }
}
