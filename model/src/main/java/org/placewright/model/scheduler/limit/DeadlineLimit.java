package org.placewright.model.scheduler.limit;

import java.util.Optional;
import java.util.OptionalLong;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;

/** A job is blocked once it can no longer end by its deadline. */
public record DeadlineLimit() implements Limit.Breakable {
    /** What Slurm takes a job to need that states no time. */
    private static final long SHORTEST = 60;

    private enum Code implements Reason.Kind {
        DEADLINE
    }

    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return job.request().option(JobOption.Deadline.class).isPresent();
    }

    @Override
    public Optional<Reason> breach(Job job, ClusterState state) {
        return job.request()
                .option(JobOption.Deadline.class)
                .filter(deadline -> Math.max(job.begin(), state.now()) > lastStart(job, deadline))
                .map(deadline -> Reason.of(
                        Code.DEADLINE,
                        "it cannot end by its deadline, "
                                + state.timeBase().format(job.submitted() + deadline.seconds())));
    }

    @Override
    public OptionalLong endOfDelay(Job job) {
        return OptionalLong.of(
                lastStart(job, job.request().option(JobOption.Deadline.class).orElseThrow()) + 1);
    }

    private static long lastStart(Job job, JobOption.Deadline deadline) {
        Request request = job.request();
        return job.submitted()
                + deadline.seconds()
                - request.option(JobOption.LeastTime.class)
                        .map(JobOption.LeastTime::seconds)
                        .orElse(request.limitSeconds().orElse(SHORTEST));
    }
}
