package org.placewright.model.scheduler.backfill;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.Run;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FittingUnits;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.RunningJob;

/**
 * EASY's promise to the first waiting job. Running jobs are released on a copy of what is free, in order of their deadlines, until
 * it fits. A later job may outlast that time only if the first still fits beside it, so what is reserved is an amount of suitable
 * resources, not particular nodes. Costs one pass over the nodes and the running jobs, and for an intricate job a placement each.
 */
final class BackfillShadow {
    private final ResolvedRequest first;
    private final NodeRequirements.ChunkNodes chunkNodes;
    private final long cores;
    private final ClusterState state;
    private final FreeResources future;

    private final NavigableSet<Long> wakeUps;
    private final boolean countable;
    private long time;
    private @Nullable BitSet likelyNodes;

    /** Counted only once the cores add up. */
    private @Nullable FittingUnits fitting;

    BackfillShadow(ResolvedRequest first, ClusterState state) {
        this.first = first;
        this.state = state;
        chunkNodes = first.requirements().chunks().get(0);
        cores = first.requirements().cores();
        future = new FreeResources(state.free());

        wakeUps = state.wakeUps(first);
        countable = first.requirements().isCountable() && wakeUps.isEmpty();
        time = state.now();
        for (RunningJob running : state.running().byDeadline()) {
            if (running.deadline() > time && fitsBefore(running.deadline())) {
                return;
            }
            time = running.deadline();
            change(running.allocation(), future::release);
        }
        if (!fitsBefore(Run.FOREVER)) {
            time = Run.FOREVER;
        }
    }

    long time() {
        return time;
    }

    /** Resources for a later job that delay none of these first jobs. */
    static Optional<Allocation> backfill(ResolvedRequest request, List<BackfillShadow> shadows, ClusterState state) {
        long deadline = request.deadline(state.now());
        List<BackfillShadow> outlasted = new ArrayList<>(shadows.size());
        for (BackfillShadow shadow : shadows) {
            if (deadline > shadow.time || deadline >= Run.FOREVER) {
                if (shadow.future.freeCores() - request.requirements().cores() < shadow.cores) {
                    return Optional.empty();
                }
                outlasted.add(shadow);
            }
        }
        Optional<Allocation> preferred = state.allocateNow(request);
        if (preferred.isEmpty() || holdInAll(preferred.get(), outlasted)) {
            return preferred;
        }
        BitSet likely = new BitSet();
        outlasted.forEach(shadow -> likely.or(shadow.likelyNodes()));
        return state.allocate(request, state.free(), state.now(), likely).filter(other -> holdInAll(other, outlasted));
    }

    private static boolean holdInAll(Allocation allocation, List<BackfillShadow> shadows) {
        for (int at = 0; at < shadows.size(); at++) {
            if (!shadows.get(at).hold(allocation)) {
                shadows.subList(0, at).forEach(held -> held.change(allocation, held.future::release));
                return false;
            }
        }
        return true;
    }

    /** Whether a job of this size and length can be turned away without looking at any node. */
    boolean rulesOut(long otherCores, long deadline) {
        return deadline > time && future.freeCores() - otherCores < cores;
    }

    /** Whether it fits at this time, or at a later one before the limit at which a reservation or its wait for a good place ends. */
    private boolean fitsBefore(long limit) {
        if (firstFits()) {
            return true;
        }
        for (long opening :
                wakeUps.isEmpty() || time >= limit ? Set.<Long>of() : wakeUps.subSet(time, false, limit, false)) {
            time = opening;
            if (firstFits()) {
                return true;
            }
        }
        return false;
    }

    private boolean hold(Allocation allocation) {
        change(allocation, future::take);
        if (firstFits()) {
            likelyNodes = null;
            return true;
        }
        change(allocation, future::release);
        return false;
    }

    private BitSet likelyNodes() {
        if (likelyNodes == null) {
            likelyNodes = state.allocate(first, future, time, new BitSet())
                    .map(allocation -> NodeSet.of(allocation.nodes()))
                    .orElse(NodeSet.EMPTY)
                    .toBitSet();
        }
        return likelyNodes;
    }

    private boolean firstFits() {
        if (future.freeCores() < cores) {
            return false;
        }
        fitting = fitting != null
                ? fitting
                : FittingUnits.of(
                        first.requirements(), future, state.allocator().fabric());
        return fitting.suffices()
                && (countable
                        || state.allocate(first, future, time, new BitSet()).isPresent());
    }

    private void change(Allocation allocation, Consumer<Allocation> change) {
        recount(allocation, -1);
        change.accept(allocation);
        recount(allocation, 1);
    }

    private void recount(Allocation allocation, int sign) {
        if (fitting == null) {
            return;
        }
        for (int node : allocation.nodes()) {
            if (chunkNodes.nodes().get(node)) {
                fitting.count(
                        node,
                        future.units(
                                node, chunkNodes.chunk(), first.requirements().wholeNodes()),
                        sign);
            }
        }
    }
}
