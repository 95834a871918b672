package org.placewright.model.scheduler.backfill;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/**
 * For a job that takes whole nodes, which need only be idle. It skips ahead until as many nodes as it lacks have fallen idle or been
 * unbooked, and counts only then.
 */
final class WholeNodeRoom implements FutureRoom {
    private final ClusterState state;
    private final ResolvedRequest request;
    private final IdleTimes idleTimes;
    private final int needed;
    private final IdleChoices choices;
    private final BookedNodes booked;
    private BitSet usable = new BitSet();
    private int idle;

    /** No fewer than those that the job could have now. */
    private int most;

    private boolean hasGrown = true;
    private long steps;

    WholeNodeRoom(ClusterState state, ResolvedRequest request, IdleTimes idleTimes, IdleChoices choices, int bookings) {
        booked = new BookedNodes(state.free().size(), bookings);
        this.choices = choices;
        this.state = state;
        this.request = request;
        this.idleTimes = idleTimes;
        needed = request.requirements().demands().get(0).leastNodes();
    }

    @Override
    public long firstChance() {
        return Math.max(state.now(), idleTimes.timeFor(needed));
    }

    @Override
    public long moveTo(long time) {
        int more = idleTimes.countAt(time) - idle;
        idle += more;
        most += more;
        hasGrown |= more > 0;
        if (most >= needed && hasGrown) {
            usable = idleTimes.first(idle);
            usable.and(request.requirements().nodes());
            usable.andNot(booked.toBitSet());
            most = usable.cardinality();
            steps += 1 + state.free().size() / 512;
        }
        return idleTimes.timeFor(idle + Math.max(1, needed - most));
    }

    @Override
    public void block(Timetable.Slot slot, int change) {
        if (change > 0) {
            booked.add(slot.words());
        } else {
            int freed = booked.remove(slot.words());
            most += freed;
            hasGrown |= freed > 0;
        }
    }

    @Override
    public boolean hasGrown() {
        return hasGrown;
    }

    @Override
    public boolean mayHold() {
        return most >= needed;
    }

    @Override
    public IntPredicate unblocked() {
        BitSet nodes = (BitSet) request.requirements().nodes().clone();
        nodes.andNot(booked.toBitSet());
        return nodes::get;
    }

    @Override
    public Optional<BitSet> place(long time) {
        hasGrown = false;
        steps += 20 + 4L * most;
        BitSet others = (BitSet) request.requirements().nodes().clone();
        others.andNot(usable);
        return choices.of(request, time, others);
    }

    @Override
    public long steps() {
        return steps;
    }
}
