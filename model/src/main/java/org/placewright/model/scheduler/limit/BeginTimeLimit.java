package org.placewright.model.scheduler.limit;

import java.util.Optional;
import java.util.OptionalLong;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.WaitCause;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** A job does not start before the time that it asks for. */
public record BeginTimeLimit() implements Limit {
    private enum Code implements Reason.Kind {
        BEGIN_TIME;

        @Override
        public WaitCause cause() {
            return WaitCause.BEGIN_TIME;
        }
    }

    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return job.begin() > job.submitted();
    }

    @Override
    public Optional<Reason> delay(Job job, ResolvedRequest option, ClusterState state) {
        return job.begin() <= state.now()
                ? Optional.empty()
                : Optional.of(Reason.of(
                        Code.BEGIN_TIME,
                        "it is not to begin before " + state.timeBase().format(job.begin())));
    }

    @Override
    public OptionalLong endOfDelay(Job job) {
        return OptionalLong.of(job.begin());
    }
}
