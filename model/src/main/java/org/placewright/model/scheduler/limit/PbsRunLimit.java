package org.placewright.model.scheduler.limit;

import java.util.Optional;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.pbs.LimitUse;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.pbs.QueueRules;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** The limits of a PBS or Torque server and its queues on running jobs, and the counted resources that those have. */
public record PbsRunLimit(PbsSite site) implements Limit {
    @Override
    public Optional<Reason> refusalOf(Request request, ResolvedRequest option) {
        String queue = option.queue().definition().name();
        return LimitUse.ofRunning(site)
                .excess(request, queue)
                .map(LimitUse.Excess::ofRunningJobs)
                .or(() -> new QueueRules(site, site.queue(queue), request).lack())
                .map(message -> Reason.of(Reason.Code.QUEUE_LIMIT, message));
    }

    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return !site.queue(queue.name()).runLimits().isEmpty();
    }

    @Override
    public Optional<Reason> delay(Job job, ResolvedRequest option, ClusterState state) {
        return excess(job, option, state).map(excess -> Reason.of(Reason.Code.RUNNING_LIMIT, excess.ofRunningJobs()));
    }

    @Override
    public boolean delays(Job job, ResolvedRequest option, ClusterState state) {
        return excess(job, option, state).isPresent();
    }

    private static Optional<LimitUse.Excess> excess(Job job, ResolvedRequest option, ClusterState state) {
        return state.running()
                .limits()
                .orElseThrow()
                .excess(job.request(), option.queue().definition().name());
    }

    @Override
    public boolean leavesInLine() {
        return true;
    }
}
