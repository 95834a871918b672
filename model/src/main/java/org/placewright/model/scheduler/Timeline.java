package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The future of the pool, if every running job and every booking lasts to its limit. */
final class Timeline {
    record Booking(Demand demand, long start, Grant grant) {
        long end() {
            return demand.deadline(start);
        }
    }

    /** What changes at one instant. */
    private static final class Step {
        final long time;
        final List<Grant> released = new ArrayList<>(1);
        final List<Grant> taken = new ArrayList<>(1);
        long cores;
        boolean isOpening;

        Step(long time) {
            this.time = time;
        }

        void applyTo(Pool pool) {
            released.forEach(pool::release);
            taken.forEach(pool::take);
        }
    }

    private final Board board;
    private final List<Step> steps = new ArrayList<>();

    Timeline(Board board) {
        this.board = board;
        at(board.now()).isOpening = true;
        board.byDeadline().forEach(active -> change(active.deadline(), active.grant(), true, true));
    }

    void book(Booking booking) {
        change(booking.start(), booking.grant(), false, true);
        change(booking.end(), booking.grant(), true, true);
    }

    void cancel(Booking booking) {
        change(booking.start(), booking.grant(), false, false);
        change(booking.end(), booking.grant(), true, false);
    }

    /** For a job that the board's pool now holds. */
    void started(Booking booking) {
        change(booking.end(), booking.grant(), true, true);
    }

    /** The first start before a time at which the job fits for its whole limit. Nodes are looked at only where the cores add up. */
    Optional<Booking> earliest(Demand demand, long before) {
        board.openings(demand).forEach(time -> at(time).isOpening = true);
        long needed = demand.footprint().cores();
        long free = board.pool().freeCores();
        Pool then = null;
        int applied = 0;
        int shortUntil = 0;
        for (int i = 0; i < steps.size() && steps.get(i).time < before; i++) {
            Step step = steps.get(i);
            free += step.cores;
            if (free < needed || i < shortUntil || (step.released.isEmpty() && !step.isOpening)) {
                continue;
            }
            long end = demand.deadline(step.time);
            int last = i + 1;
            long later = free;
            while (last < steps.size() && steps.get(last).time < end && later + steps.get(last).cores >= needed) {
                later += steps.get(last++).cores;
            }
            if (last < steps.size() && steps.get(last).time < end) {
                shortUntil = last;
                continue;
            }
            then = then == null ? new Pool(board.pool()) : then;
            while (applied <= i) {
                steps.get(applied++).applyTo(then);
            }
            Optional<Grant> grant = place(demand, step.time, freeThroughout(then, steps.subList(i + 1, last)));
            if (grant.isPresent()) {
                return Optional.of(new Booking(demand, step.time, grant.get()));
            }
        }
        return Optional.empty();
    }

    /** A later start keeps off the nodes that are free now if it can, since those are what backfilling could use. */
    private Optional<Grant> place(Demand demand, long start, Pool pool) {
        Optional<Grant> any = board.allocate(demand, pool, start, new BitSet());
        return any.isEmpty() || start == board.now()
                ? any
                : board.allocate(demand, pool, start, board.pool().open(false)).or(() -> any);
    }

    private static Pool freeThroughout(Pool first, List<Step> later) {
        if (later.stream().allMatch(step -> step.taken.isEmpty())) {
            return first;
        }
        Pool least = new Pool(first);
        Pool moving = new Pool(first);
        for (Step step : later) {
            step.applyTo(moving);
            step.taken.forEach(grant -> least.lowerTo(moving, grant.nodes()));
        }
        return least;
    }

    private void change(long time, Grant grant, boolean releases, boolean add) {
        Step step = at(Math.max(time, board.now()));
        List<Grant> grants = releases ? step.released : step.taken;
        if (add) {
            grants.add(grant);
        } else {
            grants.remove(grant);
        }
        step.cores += releases == add ? grant.totalCores() : -grant.totalCores();
    }

    private Step at(long time) {
        int index = Collections.binarySearch(steps, new Step(time), Comparator.comparingLong(step -> step.time));
        if (index < 0) {
            steps.add(-index - 1, new Step(time));
        }
        return steps.get(index < 0 ? -index - 1 : index);
    }
}
