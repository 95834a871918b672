package org.placewright.model.explain;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.ReservationCalendar;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;

/**
 * Tries one request after another on a copy of the engine. Building that costs all the jobs, so it is built again only after a
 * trial that has changed another job.
 */
final class Trials {
    /** Above every real id, so that the trial job arrives last. */
    static final long ID = Long.MAX_VALUE - 1;

    private final SchedulingContext context;
    private final EngineState state;
    private @Nullable Engine engine;
    private @Nullable FreeResources present;
    private boolean hasChangedOthers;

    Trials(SchedulingContext context, EngineState state) {
        this.context = context;
        this.state = Forecast.toTheLimits(state);
    }

    /** The engine after a pass with this request as job {@link #ID}. It is good until the next trial. */
    Engine of(Request request) {
        boolean isNew = engine == null || hasChangedOthers;
        if (engine == null || hasChangedOthers) {
            engine = new Engine(
                    context,
                    state,
                    job -> hasChangedOthers |=
                            job.id() != ID && (job.state() != JobState.QUEUED || job.has(JobEvent.Kind.PREEMPTED)));
            present = new FreeResources(engine.free());
        } else {
            engine.withdraw(ID);
        }
        engine.submit(Job.queued(ID, request, state.now()).withUnknownEnd());
        engine.schedule();
        // What starts in the first pass beside a job that waits would have started without it.
        hasChangedOthers &= !isNew || engine.job(ID).state() == JobState.RUNNING;
        return engine;
    }

    /** What was free before any trial. There must have been one. */
    FreeResources present() {
        return Objects.requireNonNull(present);
    }

    /** Where and when it would start, which uses the engine up. */
    Optional<Run> forecast(Request request) {
        Engine used = of(request);
        engine = null;
        return Forecast.runOf(used.job(ID), used);
    }

    Explanation.Verdict verdict(Request request) {
        return isPossible(request) ? Explanation.Verdict.of(of(request).job(ID)) : Explanation.Verdict.NEVER;
    }

    boolean isPossible(Request request) {
        try {
            return !context.admission()
                    .resolve(
                            Job.queued(ID, request, state.now()),
                            new ReservationCalendar(
                                    state.reservations(), context.cluster().nodes()),
                            state.now(),
                            true)
                    .isEmpty();
        } catch (UnsatisfiableRequest refusal) {
            return false;
        }
    }

    SchedulingContext context() {
        return context;
    }

    Cluster cluster() {
        return context.cluster();
    }

    EngineState state() {
        return state;
    }
}
