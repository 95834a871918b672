package org.placewright.model.scheduler;

import org.placewright.model.job.Run;
import org.placewright.model.scheduler.backfill.EarlierBookings;
import org.placewright.model.scheduler.backfill.IdleChoices;
import org.placewright.model.scheduler.backfill.Timetable;
import org.placewright.model.scheduler.backfill.Victims;
import org.placewright.model.scheduler.slurm.SchedulerParameters;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.ClusterState;

/**
 * When Slurm's two schedulers run. The {@link MainLoop} runs after each event over the head of the line, and at its interval over
 * all of it. The {@link BackfillLoop} runs at its own interval. Neither runs again while nothing has changed.
 */
final class SlurmPasses implements Pass {
    private final WaitingJobs waiting;
    private final ClusterState state;
    private final SchedulerParameters parameters;
    private final boolean hasBackfill;
    private final StartAttempts attempts;
    private final IdleChoices choices;
    private final EarlierBookings earlier;
    private long mainDue;
    private long backfillDue;
    private long seenChanges = -1;

    SlurmPasses(WaitingJobs waiting, ClusterState state, Starter starter, SlurmSite site, boolean hasBackfill) {
        this.waiting = waiting;
        this.state = state;
        this.hasBackfill = hasBackfill;
        parameters = site.parameters();
        choices = new IdleChoices(state);
        earlier = new EarlierBookings(state.free().size());
        attempts = new StartAttempts(
                waiting,
                state,
                (start, id) -> {
                    earlier.started(start.allocation().nodes());
                    return starter.start(start, id);
                },
                site.preemption().map(rules -> new Victims(state, rules)));
        // It is not known what happened just before this engine took over.
        mainDue = onInterval(state.now() + 1, parameters.mainInterval());
        backfillDue = hasBackfill ? onInterval(state.now() + 1, parameters.backfillInterval()) : Run.FOREVER;
    }

    @Override
    public void run(Occasion occasion, boolean freedEarly) {
        long now = state.now();
        boolean isCommand = occasion == Occasion.COMMAND;
        boolean isNews = (now != mainDue && now != backfillDue) || changes() != seenChanges;
        earlier.expire(now, freedEarly, isCommand);
        attempts.beginPass();
        isNews |= waiting.sort();
        if (isNews) {
            backfillDue =
                    hasBackfill ? Math.min(backfillDue, onInterval(now, parameters.backfillInterval())) : Run.FOREVER;
            mainDue = parameters.defers() ? Math.min(mainDue, onInterval(now, parameters.mainInterval())) : mainDue;
        }
        if (isCommand || now >= mainDue) {
            new MainLoop(waiting, state, parameters, attempts).run(Integer.MAX_VALUE);
            mainDue = Run.FOREVER;
        } else if (isNews
                && !parameters.defers()
                && new MainLoop(waiting, state, parameters, attempts).run(parameters.queueDepth())) {
            mainDue = Math.min(mainDue, onInterval(now + 1, parameters.mainInterval()));
        }
        if (hasBackfill && (isCommand || now >= backfillDue)) {
            boolean hasMore = new BackfillLoop(
                            waiting,
                            state,
                            parameters,
                            attempts,
                            new Timetable(state, parameters, attempts.victims(), choices, earlier))
                    .run();
            backfillDue = hasMore ? onInterval(now + 1, parameters.backfillInterval()) : Run.FOREVER;
        }
        attempts.endPass();
        seenChanges = changes();
    }

    private long changes() {
        return state.running().changes() + waiting.changes();
    }

    /** New priorities matter only while the running jobs have an end to wait for. */
    @Override
    public long nextRun() {
        if (waiting.pending().size() == 0) {
            return Run.FOREVER;
        }
        boolean mayEnd = state.running()
                .nextToEnd()
                .filter(running -> running.end() < Run.FOREVER)
                .isPresent();
        long reorder =
                mayEnd && waiting.ranksExpire() > state.now() && state.free().freeCores() > 0
                        ? waiting.ranksExpire()
                        : Run.FOREVER;
        return Math.min(reorder, Math.max(state.now() + 1, Math.min(mainDue, backfillDue)));
    }

    @Override
    public long effort() {
        return attempts.effort();
    }

    private static long onInterval(long time, long interval) {
        return (time + interval - 1) / interval * interval;
    }
}
