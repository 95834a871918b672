package org.placewright.model.explain;

import java.util.HashMap;
import java.util.Map;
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
        for (long visits = 0;
                starts.size() < queued && visits < MOST_VISITS && engine.nextEvent() < Run.FOREVER;
                visits += queued - starts.size() + 100) {
            engine.advanceTo(engine.nextEvent());
        }
        return Map.copyOf(starts);
    }
}
