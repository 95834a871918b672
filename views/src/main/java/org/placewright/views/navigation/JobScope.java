package org.placewright.views.navigation;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.placewright.model.explain.WaitCauses;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.WaitCause;
import org.placewright.model.status.Overview;
import org.placewright.model.workspace.Snapshot;

/** The jobs that the Jobs page lists. It is a rule, so the list follows the cluster. */
public record JobScope(String label, BiFunction<Snapshot, WaitCauses, Predicate<Job>> test) {
    public static final JobScope ALL = where("All jobs", job -> true);
    public static final JobScope RUNNING = where("Running", job -> job.state() == JobState.RUNNING);
    public static final JobScope WAITING = where("Waiting", job -> job.state().isWaiting());
    public static final JobScope FINISHED = where("Finished", job -> job.state().isFinished());

    public static JobScope where(String label, Predicate<Job> test) {
        return new JobScope(label, (snapshot, causes) -> test);
    }

    public static JobScope waitingFor(WaitCause cause) {
        return new JobScope(
                "Waiting: " + cause.title(),
                (snapshot, causes) -> job -> causes.of(job).orElse(null) == cause);
    }

    public JobScope inQueue(String queue) {
        return narrowed(" in " + queue, snapshot -> {
            Function<Job, List<String>> queues = Overview.queuesOfJobs(snapshot.cluster());
            return job -> queues.apply(job).contains(queue);
        });
    }

    public JobScope narrowed(String words, Function<Snapshot, Predicate<Job>> further) {
        return new JobScope(
                label + words,
                (snapshot, causes) -> test.apply(snapshot, causes).and(further.apply(snapshot)));
    }
}
