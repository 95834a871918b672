package org.placewright.model.scheduler;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.placewright.model.cluster.Policy;
import org.placewright.model.job.Run;

/**
 * A pass for clusters with a conservative queue. Each of its waiting jobs is promised nodes at the earliest time that delays no
 * other promise. A promise stands from pass to pass, and only ever moves forward when resources come free early. Of the jobs
 * under the other policies, the first that waits is booked for the length of the pass. Each search is linear in the bookings.
 */
final class PlannedPass extends Pass {
    /** So many jobs hold a promise; those behind them wait their turn. */
    static final int DEPTH = 500;

    private final Timeline timeline;
    private final boolean freedEarly;
    private final Set<Waiting> promised = new HashSet<>();
    private boolean firstIsBooked;

    PlannedPass(Board board, Gates gates, Starter starter, long number, List<Waiting> waiting, boolean freedEarly) {
        super(board, gates, starter, number);
        this.freedEarly = freedEarly;
        timeline = new Timeline(board);
        for (Waiting entry : waiting) {
            if (entry.promise != null) {
                timeline.book(entry.promise);
                promised.add(entry);
            }
        }
    }

    @Override
    boolean goesOn() {
        return true;
    }

    @Override
    boolean holdsPromises() {
        return !promised.isEmpty();
    }

    @Override
    boolean tryToStart(Waiting entry) {
        List<Demand> demands =
                gates.open(entry).stream().filter(demand -> !isHeldBack(demand)).toList();
        Timeline.Booking old = entry.promise;
        boolean keeps = old != null && old.start() >= board.now() && demands.contains(old.demand());
        if (old != null && keeps && old.start() > board.now() && !freedEarly) {
            waitsIn(old.demand().lane());
            return false;
        }
        if (old != null) {
            timeline.cancel(old);
            promised.remove(entry);
            entry.promise = null;
        }
        boolean conservative = !demands.isEmpty() && demands.get(0).lane().policy() == Policy.CONSERVATIVE;
        entry.cause = Waiting.Cause.BEHIND;
        if (demands.isEmpty() || (conservative && promised.size() >= DEPTH)) {
            return false;
        }
        boolean books = conservative || (demands.get(0).lane().policy() != Policy.GREEDY && !firstIsBooked);
        Timeline.Booking best = keeps ? old : null;
        for (Demand demand : demands) {
            // A promise that is due is placed afresh, since better nodes may have come free.
            long before = best == null
                    ? (books ? Run.FOREVER : board.now() + 1)
                    : best.equals(old) ? Math.max(best.start(), board.now() + 1) : best.start();
            best = timeline.earliest(demand, before).orElse(best);
        }
        if (best != null && best.start() == board.now()) {
            starter.start(entry, best.demand(), best.grant());
            timeline.started(best);
            return true;
        }
        entry.cause = Waiting.Cause.RESERVED;
        entry.reservedAt = 0;
        waitsIn(demands.get(0).lane());
        if (best != null) {
            timeline.book(best);
            firstIsBooked |= !conservative;
            if (conservative) {
                entry.promise = best;
                promised.add(entry);
            }
        }
        return false;
    }
}
