package org.placewright.model.scheduler.backfill;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** What will be free, if every running job and every booking lasts to its limit. */
final class ResourceTimeline {
    /** What changes at one instant. */
    private static final class Step {
        final long time;
        final List<Allocation> released = new ArrayList<>(1);
        final List<Allocation> taken = new ArrayList<>(1);
        long cores;
        boolean mayFit;

        Step(long time) {
            this.time = time;
        }
    }

    private final ClusterState state;
    private final List<Step> steps = new ArrayList<>();
    private final NodeTimelines nodes = new NodeTimelines();

    ResourceTimeline(ClusterState state) {
        this.state = state;
        at(state.now()).mayFit = true;
        state.running().byDeadline().forEach(running -> change(running.deadline(), running.allocation(), true, true));
    }

    void book(Booking booking) {
        change(booking.start(), booking.allocation(), false, true);
        change(booking.end(), booking.allocation(), true, true);
    }

    void cancel(Booking booking) {
        change(booking.start(), booking.allocation(), false, false);
        change(booking.end(), booking.allocation(), true, false);
    }

    /** For a job that starts now. */
    void started(Booking booking) {
        change(booking.end(), booking.allocation(), true, true);
    }

    /** The first start before a time at which the job fits for its whole limit. Nodes are looked at only where the cores add up. */
    Optional<Booking> earliest(ResolvedRequest request, long before) {
        state.wakeUps(request).forEach(time -> at(time).mayFit = true);
        long needed = request.requirements().cores();
        long free = state.free().freeCores();
        NodeTimelines.Window window = null;
        int begun = 0;
        int reached = 0;
        int shortUntil = 0;
        for (int i = 0; i < steps.size() && steps.get(i).time < before; i++) {
            Step step = steps.get(i);
            free += step.cores;
            if (free < needed || i < shortUntil || (step.released.isEmpty() && !step.mayFit)) {
                continue;
            }
            long end = request.deadline(step.time);
            int last = i + 1;
            long later = free;
            while (last < steps.size() && steps.get(last).time < end && later + steps.get(last).cores >= needed) {
                later += steps.get(last++).cores;
            }
            if (last < steps.size() && steps.get(last).time < end) {
                shortUntil = last;
                continue;
            }
            window = window == null ? nodes.new Window(state.free()) : window;
            for (; begun <= i; begun++) {
                steps.get(begun).released.forEach(window::passed);
            }
            for (; reached < last; reached++) {
                steps.get(reached).taken.forEach(window::passed);
            }
            Optional<Allocation> allocation = place(request, step.time, window.free(step.time, end));
            if (allocation.isPresent()) {
                return Optional.of(new Booking(request, step.time, allocation.get()));
            }
        }
        return Optional.empty();
    }

    /** A later start keeps off the nodes that are free now if it can, since those are what backfilling could use. */
    private Optional<Allocation> place(ResolvedRequest request, long start, FreeResources resources) {
        Optional<Allocation> any = state.allocate(request, resources, start, new BitSet());
        return any.isEmpty() || start == state.now()
                ? any
                : state.allocate(request, resources, start, state.free().open(false))
                        .or(() -> any);
    }

    private void change(long time, Allocation allocation, boolean releases, boolean add) {
        Step step = at(Math.max(time, state.now()));
        List<Allocation> allocations = releases ? step.released : step.taken;
        if (add) {
            allocations.add(allocation);
            nodes.add(step.time, !releases, allocation);
        } else {
            allocations.remove(allocation);
            nodes.remove(step.time, !releases, allocation);
        }
        step.cores += releases == add ? allocation.totalCores() : -allocation.totalCores();
    }

    private Step at(long time) {
        int index = Collections.binarySearch(steps, new Step(time), Comparator.comparingLong(step -> step.time));
        if (index < 0) {
            steps.add(-index - 1, new Step(time));
        }
        return steps.get(index < 0 ? -index - 1 : index);
    }
}
