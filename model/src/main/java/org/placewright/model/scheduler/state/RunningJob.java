package org.placewright.model.scheduler.state;

import java.util.Comparator;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.nodes.Allocation;

/** A running job, with the time at which it will really end. */
public record RunningJob(Job job, Allocation allocation, long deadline, long end) {
    static final Comparator<RunningJob> BY_END = Comparator.comparingLong(RunningJob::end)
            .thenComparingLong(running -> running.job().id());
    static final Comparator<RunningJob> BY_DEADLINE = Comparator.comparingLong(RunningJob::deadline)
            .thenComparingLong(running -> running.job().id());

    public static RunningJob of(Job job, Allocation allocation) {
        Run run = job.run().orElseThrow();
        return new RunningJob(
                job,
                allocation,
                run.deadline(),
                Math.min(
                        run.deadline(),
                        run.started() + job.request().runSeconds().orElse(Run.FOREVER)));
    }

    public boolean overruns() {
        Request request = job.request();
        return job.run().orElseThrow().started()
                        + request.runSeconds().orElse(request.is(Request.Flag.INTERACTIVE) ? Run.FOREVER : 0)
                > deadline;
    }
}
