package org.placewright.model.explain;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;

/** When the waiting jobs would start if every job ran to its limit and no other arrived. It runs a copy of the engine forward. */
public final class Forecast {
    /** Bounds the work, as passes times waiting jobs. Jobs further off get no estimate. */
    private static final long MOST_VISITS = 400_000;

    private Forecast() {}

    /** By job id. */
    public static Map<Long, Run> runs(SchedulingContext context, EngineState state) {
        Map<Long, Run> starts = new HashMap<>();
        long queued = state.jobs().stream()
                .filter(job -> job.state() == JobState.QUEUED)
                .count();
        if (queued == 0) {
            return Map.of();
        }
        Engine engine = new Engine(
                context,
                state.withJobs(state.jobs().stream().map(Job::withUnknownEnd).toList()),
                job -> {
                    if (job.state() == JobState.RUNNING) {
                        starts.put(job.id(), job.run().orElseThrow());
                    }
                });
        if (state.jobs().stream().anyMatch(Job::isReal)) {
            engine.schedule();
        }
        for (long visits = 0;
                starts.size() < queued && visits < MOST_VISITS && engine.nextEvent() < Run.FOREVER;
                visits += queued - starts.size() + 100) {
            engine.advanceTo(engine.nextEvent());
        }
        for (Job job : state.jobs()) {
            if (job.isReal() && job.state() == JobState.QUEUED) {
                starts.compute(job.id(), (id, ours) -> ofRealJob(job, ours, state.now()));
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
