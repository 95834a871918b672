package org.placewright.model.scheduler.backfill;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.Run;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.Capacity;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.RunningJob;

/** For a job that may share nodes. It releases each running job on a copy of what is free, and so costs the nodes of those that it passes. */
final class SharedNodeRoom implements FutureRoom {
    private final ClusterState state;
    private final ResolvedRequest request;
    private final FreeResources free;
    private final List<Victims.Candidate> preempted;
    private final Set<Long> gone;
    private final Capacity capacity;
    private final BitSet allowed;
    private final BitSet usable = new BitSet();
    private final List<Allocation> released = new ArrayList<>();
    private final Iterator<RunningJob> running;
    private final int[] blocked;
    private final int[] room;
    private @Nullable RunningJob next;
    private long cpus;
    private int nodes;
    private boolean hasGrown = true;
    private long steps;

    SharedNodeRoom(ClusterState state, ResolvedRequest request, FreeResources free, List<Victims.Candidate> preempted) {
        this.state = state;
        this.request = request;
        this.free = free;
        this.preempted = preempted;
        gone = preempted.stream().map(one -> one.running().job().id()).collect(Collectors.toSet());
        capacity = state.allocator().capacity(request.requirements());
        allowed = request.requirements().nodes();
        running = state.running().byDeadline().iterator();
        next = running.hasNext() ? running.next() : null;
        blocked = new int[free.size()];
        room = new int[free.size()];
        preempted.forEach(one -> one.leave(free));
        BitSet open = (BitSet) free.open(false).clone();
        open.and(allowed);
        open.stream().forEach(this::recount);
    }

    @Override
    public long firstChance() {
        return state.now();
    }

    @Override
    public long moveTo(long time) {
        for (; next != null && next.deadline() <= time; next = running.hasNext() ? running.next() : null) {
            if (gone.isEmpty() || !gone.contains(next.job().id())) {
                release(next.allocation());
            }
        }
        return next == null ? Run.FOREVER : next.deadline();
    }

    @Override
    public void block(Timetable.Slot slot, int change) {
        for (int node : slot.listed()) {
            blocked[node] += change;
            if (change < 0 || room[node] > 0) {
                recount(node);
            }
        }
    }

    @Override
    public boolean hasGrown() {
        return hasGrown;
    }

    @Override
    public boolean mayHold() {
        return cpus >= capacity.cpus() && nodes >= capacity.nodes();
    }

    @Override
    public IntPredicate unblocked() {
        return node -> blocked[node] == 0 && allowed.get(node);
    }

    @Override
    public Optional<BitSet> place(long time) {
        hasGrown = false;
        steps += 20 + 4L * nodes;
        BitSet others = (BitSet) allowed.clone();
        others.andNot(usable);
        return state.allocate(request, free, time, others)
                .map(place -> NodeSet.of(place.nodes()).toBitSet());
    }

    @Override
    public long finish() {
        released.forEach(free::take);
        preempted.forEach(one -> one.stay(free));
        return steps + room.length / 64;
    }

    private void release(Allocation allocation) {
        boolean matters = false;
        for (int node : allocation.nodes()) {
            matters |= allowed.get(node);
        }
        steps++;
        if (matters) {
            free.release(allocation);
            released.add(allocation);
            for (int node : allocation.nodes()) {
                recount(node);
                // More of a device may be free, which the count of CPUs does not show.
                hasGrown |= room[node] > 0;
            }
        }
    }

    private void recount(int node) {
        int now = blocked[node] == 0 && allowed.get(node) ? capacity.onNode().cpus(node, free) : 0;
        steps++;
        if (now != room[node]) {
            hasGrown |= now > room[node];
            cpus += now - room[node];
            nodes += Integer.signum(now) - Integer.signum(room[node]);
            usable.set(node, now > 0);
            room[node] = now;
        }
    }
}
