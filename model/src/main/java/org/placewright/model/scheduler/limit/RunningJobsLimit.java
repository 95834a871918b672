package org.placewright.model.scheduler.limit;

import java.util.Optional;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** A queue runs at most so many jobs at once, in all and of one user. */
public record RunningJobsLimit() implements Limit {
    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return queue.get(Settings.MAX_RUNNING).isPresent()
                || queue.get(Settings.MAX_RUNNING_PER_USER).isPresent();
    }

    @Override
    public Optional<Reason> delay(Job job, ResolvedRequest option, ClusterState state) {
        Queue queue = option.queue().definition();
        int all = queue.get(Settings.MAX_RUNNING).orElse(Integer.MAX_VALUE);
        int each = queue.get(Settings.MAX_RUNNING_PER_USER).orElse(Integer.MAX_VALUE);
        if (state.running().countIn(queue) >= all) {
            return reason(queue, Words.count(all, "job"));
        }
        return state.running().countIn(queue, job.request().user()) >= each
                ? reason(queue, Words.count(each, "job") + " of one user")
                : Optional.empty();
    }

    private static Optional<Reason> reason(Queue queue, String most) {
        return Optional.of(Reason.of(Reason.Code.RUNNING_LIMIT, queue.label() + " runs at most " + most + " at once"));
    }
}
