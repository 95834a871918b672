package org.placewright.model.scheduler.backfill;

import java.util.List;
import java.util.Map;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.settings.Policy;

/**
 * For clusters with a conservative queue. Each of its waiting jobs is promised nodes at the earliest time that delays no other
 * promise. A promise stands from pass to pass, and only ever moves forward when resources come free early. Of the jobs under
 * the other policies, the first that waits is booked for the length of the pass. Each search is linear in the bookings.
 */
public final class ConservativeBackfill implements Backfill {
    /** So many jobs hold a promise; those behind them wait their turn. */
    private static final int DEPTH = 500;

    private static final Wait BOOKED = new Wait(Cause.PROTECTED_START, 0, false);

    private final long now;
    private final StrictOrder order;
    private final ResourceTimeline timeline;
    private final Map<Long, Booking> promises;
    private final boolean freedEarly;
    private boolean firstIsBooked;

    private ConservativeBackfill(
            ClusterState state, List<ResolvedQueue> queues, Map<Long, Booking> promises, boolean freedEarly) {
        this.promises = promises;
        this.freedEarly = freedEarly;
        now = state.now();
        order = new StrictOrder(queues);
        timeline = new ResourceTimeline(state);
        promises.values().forEach(timeline::book);
    }

    public static Factory of(List<ResolvedQueue> queues) {
        return (state, promises, freedEarly) -> new ConservativeBackfill(state, queues, promises, freedEarly);
    }

    @Override
    public boolean goesOn() {
        return order.anyQueueIsOpen() || !promises.isEmpty();
    }

    @Override
    public Decision decide(long id, List<ResolvedRequest> all) {
        List<ResolvedRequest> options =
                all.stream().filter(option -> !order.isClosed(option.queue())).toList();
        Booking old = promises.get(id);
        boolean keeps = old != null && old.start() >= now && options.contains(old.request());
        if (old != null && keeps && old.start() > now && !freedEarly) {
            order.noteWaitingJobIn(old.request().queue());
            return BOOKED;
        }
        if (old != null) {
            timeline.cancel(old);
            promises.remove(id);
        }
        boolean conservative = !options.isEmpty() && options.get(0).queue().policy() == Policy.CONSERVATIVE;
        if (options.isEmpty() || (conservative && promises.size() >= DEPTH)) {
            return new Wait(Cause.BEHIND, 0, false);
        }
        boolean books = conservative || (options.get(0).queue().policy() != Policy.GREEDY && !firstIsBooked);
        Booking best = keeps ? old : null;
        for (ResolvedRequest option : options) {
            // A promise that is due is placed afresh, since better nodes may have come free.
            long before = best == null
                    ? (books ? Run.FOREVER : now + 1)
                    : best.equals(old) ? Math.max(best.start(), now + 1) : best.start();
            best = timeline.earliest(option, before).orElse(best);
        }
        if (best != null && best.start() == now) {
            timeline.started(best);
            return new Start(best.request(), best.allocation());
        }
        order.noteWaitingJobIn(options.get(0).queue());
        if (best != null) {
            timeline.book(best);
            firstIsBooked |= !conservative;
            if (conservative) {
                promises.put(id, best);
            }
        }
        return BOOKED;
    }
}
