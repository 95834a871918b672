package org.placewright.model.scheduler.limit;

import java.util.Optional;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.Packing;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.text.Words;

/** An array runs at most so many of its jobs at once. */
public record ArrayLimit() implements Limit {
    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return job.mostRunning() < Packing.ANY;
    }

    @Override
    public Optional<Reason> delay(Job job, ResolvedRequest option, ClusterState state) {
        return delays(job, option, state)
                ? Optional.of(Reason.of(
                        Reason.Code.RUNNING_LIMIT,
                        "its array runs at most " + Words.count(job.mostRunning(), "job") + " at once"))
                : Optional.empty();
    }

    @Override
    public boolean delays(Job job, ResolvedRequest option, ClusterState state) {
        return state.running().countOfArray(job.arrayName()) >= job.mostRunning();
    }
}
