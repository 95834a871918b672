package org.placewright.model.explain;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.ListedArray;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;

/** When the waiting jobs would start if every job ran to its limit and no other arrived. It runs a copy of the engine forward. */
public final class Forecast {
    /** Bounds the work, in the engine's own measure. Jobs further off get no estimate. */
    static final long MOST_EFFORT = 1_000_000;

    static final long EFFORT_OF_AN_EVENT = 100;

    private Forecast() {}

    /** By job id. */
    public static Map<Long, Run> runs(SchedulingContext context, EngineState state) {
        if (state.jobs().stream().noneMatch(job -> job.state() == JobState.QUEUED)) {
            return Map.of();
        }
        return runs(
                state.jobs(),
                new Engine(context, toTheLimits(state), any -> {}),
                state.jobs().stream().anyMatch(Job::isReal));
    }

    static EngineState toTheLimits(EngineState state) {
        return state.withJobs(state.jobs().stream().map(Job::withUnknownEnd).toList());
    }

    /** It uses the engine up, whose jobs must run {@link #toTheLimits}, and looks no further than this job's start. */
    static Optional<Run> runOf(Job job, Engine engine) {
        return Optional.ofNullable(runs(List.of(job), engine, false).get(job.id()));
    }

    private static Map<Long, Run> runs(List<Job> wanted, Engine engine, boolean needsAPass) {
        // A listed array starts with its first task, which has another id.
        Map<Long, Long> open = wanted.stream()
                .filter(job -> job.state() == JobState.QUEUED
                        && engine.find(job.id())
                                .filter(own -> own.state() == JobState.QUEUED)
                                .isPresent())
                .collect(Collectors.toMap(
                        job -> job.id() - ListedArray.idsFor(job) + 1, Job::id, (one, other) -> one, HashMap::new));
        Map<Long, Run> starts = new HashMap<>();
        long now = engine.now();
        engine.listen(job -> {
            if (job.state() == JobState.RUNNING && open.containsKey(job.id())) {
                starts.put(open.remove(job.id()), job.run().orElseThrow());
            }
        });
        if (!open.isEmpty() && (engine.splitListedArrays() || needsAPass)) {
            engine.schedule();
        }
        for (long most = engine.effort() + MOST_EFFORT;
                !open.isEmpty() && engine.effort() < most && engine.nextEvent() < Run.FOREVER;
                most -= EFFORT_OF_AN_EVENT) {
            engine.advanceTo(engine.nextEvent());
        }
        for (Job job : wanted) {
            if (job.isReal() && job.state() == JobState.QUEUED) {
                starts.compute(job.id(), (id, ours) -> ofRealJob(job, ours, now));
            }
        }
        return Map.copyOf(starts);
    }

    /** Its scheduler's own estimate comes first. If we would start it now, its scheduler knows something that we do not. */
    private static @Nullable Run ofRealJob(Job job, @Nullable Run ours, long now) {
        long own = job.site().estimatedStart().orElse(0);
        if (own >= now && (ours == null || ours.started() != own)) {
            return new Run(job.queue(), own, Run.FOREVER, List.of(), List.of(), 0);
        }
        return ours == null || ours.started() <= now ? null : ours;
    }
}
