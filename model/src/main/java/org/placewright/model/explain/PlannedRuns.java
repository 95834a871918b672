package org.placewright.model.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobState;
import org.placewright.model.job.ListedArray;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;

/**
 * Every run that would begin within some time if each job ran to its limit and no other arrived, also those of an array's later tasks.
 *
 * @param runs each with the waiting job that it belongs to, which for a task is the array as it is listed
 * @param completeUntil the time up to which none is missing, since the work is bounded
 */
public record PlannedRuns(List<PlannedRuns.Planned> runs, long completeUntil) {
    public static final PlannedRuns NONE = new PlannedRuns(List.of(), Run.FOREVER);
    private static final long MOST_EFFORT = 2_000_000;
    private static final long EFFORT_OF_AN_EVENT = 100;

    public record Planned(Job job, Run run) {}

    public static PlannedRuns of(SchedulingContext context, EngineState state, long until) {
        NavigableMap<Long, Job> waiting = new TreeMap<>();
        state.jobs().stream().filter(job -> job.state() == JobState.QUEUED).forEach(job -> waiting.put(job.id(), job));
        if (waiting.isEmpty()) {
            return NONE;
        }

        List<Planned> runs = new ArrayList<>();
        Engine engine = new Engine(context, Forecast.toTheLimits(state), any -> {});
        engine.listen(job -> {
            // A listed array has the last of its tasks' ids.
            Map.Entry<Long, Job> listed = waiting.ceilingEntry(job.id());
            if (job.lastEvent().kind() == JobEvent.Kind.STARTED
                    && listed != null
                    && listed.getKey() - ListedArray.idsFor(listed.getValue()) < job.id()) {
                runs.add(new Planned(listed.getValue(), job.run().orElseThrow()));
            }
        });
        engine.splitListedArrays();
        engine.schedule();
        for (long most = engine.effort() + MOST_EFFORT;
                engine.nextEvent() <= until && engine.effort() < most;
                most -= EFFORT_OF_AN_EVENT) {
            engine.advanceTo(engine.nextEvent());
        }
        return new PlannedRuns(List.copyOf(runs), engine.nextEvent() <= until ? engine.now() : Run.FOREVER);
    }
}
