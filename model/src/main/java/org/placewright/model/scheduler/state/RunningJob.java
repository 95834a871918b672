package org.placewright.model.scheduler.state;

import java.util.Comparator;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.nodes.Allocation;

/** A running job, with the time at which it will really end. */
public record RunningJob(Job job, Allocation allocation, long deadline, long end) {
    static final Comparator<RunningJob> BY_END =
            (one, other) -> one.end != other.end ? Long.compare(one.end, other.end) : byId(one, other);
    static final Comparator<RunningJob> BY_DEADLINE = (one, other) ->
            one.deadline != other.deadline ? Long.compare(one.deadline, other.deadline) : byId(one, other);

    private static int byId(RunningJob one, RunningJob other) {
        return Long.compare(one.job.id(), other.job.id());
    }

    public static RunningJob of(Job job, Allocation allocation) {
        Run run = job.run().orElseThrow();
        return new RunningJob(
                job,
                allocation,
                run.deadline(),
                Math.min(
                        run.deadline(),
                        job.state() == JobState.SUSPENDED
                                ? Run.FOREVER
                                : run.started()
                                        - job.secondsBeforeSuspension()
                                        + job.request().runSeconds().orElse(Run.FOREVER)));
    }

    public boolean overruns() {
        Request request = job.request();
        return job.run().orElseThrow().started()
                        - job.secondsBeforeSuspension()
                        + request.runSeconds().orElse(request.is(Request.Flag.INTERACTIVE) ? Run.FOREVER : 0)
                > deadline;
    }
}
