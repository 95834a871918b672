package org.placewright.model.scheduler.backfill;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.Capacity;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Deadlines;
import org.placewright.model.scheduler.state.ResolvedRequest;

/**
 * For a job that may share nodes. It releases the running jobs on a copy of what is free, and so costs those that it passes. On a
 * node that is booked or would still have too few cores or GPUs, a job is only noted, and released once the node could serve.
 */
final class SharedNodeRoom implements FutureRoom {
    private final ClusterState state;
    private final ResolvedRequest request;
    private final FreeResources free;
    private final Set<Long> gone;
    private final Capacity capacity;
    private final BitSet allowed;
    private final BitSet usable = new BitSet();
    private final IntPredicate isAllowed;
    private final Deadlines running;
    private final int[] blocked;
    private final int[] room;
    private final int leastCores;

    /** For each node, what the jobs hold that are only noted, and how many they are. */
    private final int[] notedCores;

    private final int[] notedGpus;
    private final int[] notedJobs;

    /** Those jobs as a chain of places among the running ones, each one higher, so that 0 ends it. */
    private final int[] lastNoted;

    private final int[] notedBefore;
    private int next;
    private long cpus;
    private int nodes;
    private boolean hasGrown = true;
    private long steps;

    SharedNodeRoom(ClusterState state, ResolvedRequest request, List<Victims.Candidate> preempted) {
        this.state = state;
        this.request = request;
        free = new FreeResources(state.free());
        gone = preempted.stream().map(one -> one.running().job().id()).collect(Collectors.toSet());
        capacity = state.allocator().capacity(request.requirements());
        allowed = request.requirements().nodes();
        isAllowed = allowed::get;
        running = state.running().deadlines();
        leastCores = request.requirements().demands().stream()
                .mapToInt(Demand::cpusPerNode)
                .min()
                .orElse(1);
        notedCores = new int[free.size()];
        notedGpus = new int[free.size()];
        notedJobs = new int[free.size()];
        lastNoted = new int[free.size()];
        notedBefore = new int[running.size()];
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
        for (; next < running.size(); next++, steps++) {
            if (running.isOnAny(next, isAllowed)) {
                if (running.time(next) > time) {
                    break;
                }
                end(next);
            }
        }
        return running.time(next);
    }

    @Override
    public void block(Timetable.Slot slot, int change) {
        for (int node : slot.listed()) {
            blocked[node] += change;
            if (change > 0 ? room[node] > 0 : couldServe(node)) {
                releaseNoted(node);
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
    public long steps() {
        return steps + room.length / 64;
    }

    private void end(int at) {
        int only = running.onlyNode(at);
        if (!gone.isEmpty() && gone.contains(running.job(at).job().id())) {
            return;
        }
        if (only >= 0) {
            notedCores[only] += running.cores(at);
            notedBefore[at] = lastNoted[only];
            lastNoted[only] = at + 1;
            notedGpus[only] += running.gpus(at);
            notedJobs[only]++;
            afterAnEndOn(only);
        } else {
            Allocation allocation = running.job(at).allocation();
            free.release(allocation);
            for (int node : allocation.nodes()) {
                afterAnEndOn(node);
            }
        }
    }

    private void afterAnEndOn(int node) {
        if (couldServe(node)) {
            releaseNoted(node);
            recount(node);
            // More of a device may be free, which the count of CPUs does not show.
            hasGrown |= room[node] > 0;
        }
    }

    private boolean couldServe(int node) {
        return blocked[node] == 0
                && free.freeCores(node) + notedCores[node] >= leastCores
                && (capacity.gpusPerNode() == 0
                        || free.free(node, ResourceKind.GPUS, "") + notedGpus[node] >= capacity.gpusPerNode());
    }

    private void releaseNoted(int node) {
        if (gone.isEmpty() && notedJobs[node] == free.jobsOn(node)) {
            free.copy(state.idle(), node);
            lastNoted[node] = 0;
        }
        for (; lastNoted[node] > 0; lastNoted[node] = notedBefore[lastNoted[node] - 1]) {
            free.release(running.job(lastNoted[node] - 1).allocation());
        }
        notedCores[node] = 0;
        notedGpus[node] = 0;
        notedJobs[node] = 0;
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
