package org.placewright.model.scheduler.limit;

import java.util.Optional;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.Packing;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.text.Words;

/** An array runs at most so many of its jobs at once. */
public record ArrayLimit() implements Limit {
    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return job.element()
                .filter(element -> element.mostRunning() < Packing.ANY)
                .isPresent();
    }

    @Override
    public Optional<Reason> delay(Job job, Queue queue, ClusterState state) {
        return job.element()
                .filter(element -> state.running().countOfArray(element.array()) >= element.mostRunning())
                .map(element -> Reason.of(
                        Reason.Code.RUNNING_LIMIT,
                        "its array runs at most " + Words.count(element.mostRunning(), "job") + " at once"));
    }
}
