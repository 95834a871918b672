package org.placewright.model.scheduler;

import java.util.Comparator;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;

/** A running job, with the time at which it will really end. */
record Active(Job job, Grant grant, long deadline, long end) {
    static final Comparator<Active> BY_END = Comparator.comparingLong(Active::end)
            .thenComparingLong(active -> active.job().id());
    static final Comparator<Active> BY_DEADLINE = Comparator.comparingLong(Active::deadline)
            .thenComparingLong(active -> active.job().id());

    static Active of(Job job, Grant grant) {
        Run run = job.run().orElseThrow();
        return new Active(
                job,
                grant,
                run.deadline(),
                Math.min(
                        run.deadline(),
                        run.started() + job.request().runSeconds().orElse(Run.FOREVER)));
    }

    boolean overruns() {
        Request request = job.request();
        return job.run().orElseThrow().started()
                        + request.runSeconds().orElse(request.is(Request.Flag.INTERACTIVE) ? Run.FOREVER : 0)
                > deadline;
    }
}
