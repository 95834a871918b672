package org.placewright.model.scheduler;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.state.EngineState;

/**
 * A listing holds a job back if its scheduler says that it is at a limit, since a listing does not know the limits. Where the engine
 * finds the job at one too, it also knows when that ends, so the job need not be held back.
 */
public final class ExplainedLimits {
    private static final Pattern LIMIT =
            Pattern.compile("QOS.*|Assoc.*|Max.*PerAccount|Licenses|.*NotAllowed|PartitionConfig|JobArrayTaskLimit"
                    // These are PBS's and Torque's comments.
                    + "|(?i:.*(limit|(queue|server) resource).*)");

    private ExplainedLimits() {}

    /** The jobs of a reading, in the same order. The state gives the time, the reservations and the usage. */
    public static List<Job> of(List<Job> jobs, Supplier<SchedulingContext> context, EngineState state) {
        if (jobs.stream().noneMatch(ExplainedLimits::isListedAtALimit)) {
            return jobs;
        }
        Engine engine = new Engine(
                context.get(),
                state.withJobs(
                        jobs.stream().filter(job -> job.state().holdsNodes()).toList()),
                any -> {});
        Map<JobClass.Key, Boolean> known = new HashMap<>();
        return jobs.stream()
                .map(job -> {
                    if (!isListedAtALimit(job)) {
                        return job;
                    }
                    Request free = job.request().without(JobOption.HeldBack.class);
                    Job alone =
                            job.with(free.without(JobOption.Dependencies.class).without(JobOption.Delay.class));
                    return known.computeIfAbsent(JobClass.Key.of(alone), any -> engine.isAtALimit(alone))
                            ? job.with(free)
                            : job;
                })
                .toList();
    }

    private static boolean isListedAtALimit(Job job) {
        return job.state() == JobState.QUEUED
                && job.request().option(JobOption.HeldBack.class).isPresent()
                && LIMIT.matcher(job.site().reason()).matches();
    }
}
