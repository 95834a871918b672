package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.job.Run;

/**
 * EASY's promise to the first waiting job. Running jobs are released on a copy of the pool, in order of their deadlines, until
 * it fits. A later job may outlast that time only if the first still fits beside it, so what is reserved is an amount of suitable
 * resources, not particular nodes. Costs one pass over the nodes and the running jobs, and for an intricate job a placement each.
 */
final class Reservation {
    private final Demand first;
    private final Footprint.Need need;
    private final long cores;
    private final Board board;
    private final Pool future;

    private final NavigableSet<Long> openings;
    private final boolean countable;
    private long time;
    private @Nullable BitSet likelyNodes;

    /** Counted only once the cores add up. */
    private @Nullable Capacity capacity;

    Reservation(Demand first, Board board) {
        this.first = first;
        this.board = board;
        need = first.footprint().needs().get(0);
        cores = first.footprint().cores();
        future = new Pool(board.pool());

        openings = board.openings(first);
        countable = first.footprint().isCountable() && openings.isEmpty();
        time = board.now();
        for (Active active : board.byDeadline()) {
            if (active.deadline() > time && fitsBefore(active.deadline())) {
                return;
            }
            time = active.deadline();
            change(active.grant(), future::release);
        }
        if (!fitsBefore(Run.FOREVER)) {
            time = Run.FOREVER;
        }
    }

    long time() {
        return time;
    }

    /** Resources for a later job that do not delay the first. */
    Optional<Grant> backfill(Demand demand) {
        long deadline = demand.deadline(board.now());
        if (deadline <= time && deadline < Run.FOREVER) {
            return board.allocateNow(demand, new BitSet());
        }
        if (future.freeCores() - demand.footprint().cores() < cores) {
            return Optional.empty();
        }
        Optional<Grant> preferred = board.allocateNow(demand, new BitSet());
        if (preferred.isEmpty() || hold(preferred.get())) {
            return preferred;
        }
        return board.allocateNow(demand, likelyNodes()).filter(this::hold);
    }

    /** Whether a job of this size and length can be turned away without looking at any node. */
    boolean rulesOut(long otherCores, long deadline) {
        return deadline > time && future.freeCores() - otherCores < cores;
    }

    /** Whether it fits at this time, or at a later one before the limit at which a window ends or its patience does. */
    private boolean fitsBefore(long limit) {
        if (firstFits()) {
            return true;
        }
        for (long opening :
                openings.isEmpty() || time >= limit ? Set.<Long>of() : openings.subSet(time, false, limit, false)) {
            time = opening;
            if (firstFits()) {
                return true;
            }
        }
        return false;
    }

    private boolean hold(Grant grant) {
        change(grant, future::take);
        if (firstFits()) {
            likelyNodes = null;
            return true;
        }
        change(grant, future::release);
        return false;
    }

    private BitSet likelyNodes() {
        if (likelyNodes == null) {
            likelyNodes = board.allocate(first, future, time, new BitSet())
                    .map(grant -> NodeSet.of(grant.nodes()))
                    .orElse(NodeSet.EMPTY)
                    .toBitSet();
        }
        return likelyNodes;
    }

    private boolean firstFits() {
        if (future.freeCores() < cores) {
            return false;
        }
        capacity = capacity != null
                ? capacity
                : Capacity.of(first.footprint(), future, board.machine().fabric());
        return capacity.suffices()
                && (countable
                        || board.allocate(first, future, time, new BitSet()).isPresent());
    }

    private void change(Grant grant, Consumer<Grant> change) {
        recount(grant, -1);
        change.accept(grant);
        recount(grant, 1);
    }

    private void recount(Grant grant, int sign) {
        if (capacity == null) {
            return;
        }
        for (int node : grant.nodes()) {
            if (need.nodes().get(node)) {
                capacity.count(
                        node, future.units(node, need.chunk(), first.footprint().wholeNodes()), sign);
            }
        }
    }
}
