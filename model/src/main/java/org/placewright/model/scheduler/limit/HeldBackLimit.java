package org.placewright.model.scheduler.limit;

import java.util.Optional;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.WaitCause;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** A real job that its scheduler keeps waiting by a rule that the engine lacks. We do not know when that ends, so it stays waiting. */
public record HeldBackLimit() implements Limit {
    private enum Code implements Reason.Kind {
        SCHEDULER_RULE;

        @Override
        public WaitCause cause() {
            return WaitCause.NOT_MODELLED;
        }
    }

    public static Reason reasonOf(Job job) {
        String own = job.site().reason();
        return Reason.of(
                Code.SCHEDULER_RULE,
                "its scheduler keeps it waiting" + (own.isEmpty() ? "" : " (" + own + ")")
                        + " by a rule that Placewright does not model");
    }

    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return job.request().option(JobOption.HeldBack.class).isPresent();
    }

    @Override
    public Optional<Reason> delay(Job job, ResolvedRequest option, ClusterState state) {
        return Optional.of(reasonOf(job));
    }
}
