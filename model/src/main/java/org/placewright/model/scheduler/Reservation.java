package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Run;

/**
 * The promise to the first waiting job. Running jobs are released on a copy of the pool, in order of their deadlines,
 * until it fits. A later job may outlast that time only if the first still fits beside it, so what is reserved is an
 * amount of suitable resources, not particular nodes. Costs one pass over the nodes and the running jobs.
 */
final class Reservation {
    private final Demand first;
    private final Allocator allocator;
    private final Pool future;
    private final Capacity capacity;
    private long time;
    private @Nullable BitSet likelyNodes;

    Reservation(Demand first, Pool present, Collection<Active> byDeadline, Fabric fabric, Allocator allocator) {
        this.first = first;
        this.allocator = allocator;
        future = new Pool(present);
        capacity = new Capacity(fabric, present.cutOff(), first.chunk().count());
        for (int node = first.nodes().nextSetBit(0);
                node >= 0;
                node = first.nodes().nextSetBit(node + 1)) {
            capacity.count(node, future.units(node, first.chunk(), first.wholeNodes()), 1);
        }
        for (Active active : byDeadline) {
            if (active.deadline() > time && firstFits()) {
                break;
            }
            time = active.deadline();
            change(active.grant(), future::release);
        }
    }

    /** Resources for a later job that do not delay the first. */
    Optional<Grant> backfill(Demand demand, Pool present, long now) {
        long deadline = demand.deadline(now);
        if (deadline <= time && deadline < Run.FOREVER) {
            return allocator.allocate(demand, present, new BitSet());
        }
        if (future.freeCores() - demand.cores() < first.cores()) {
            return Optional.empty();
        }
        Optional<Grant> preferred = allocator.allocate(demand, present, new BitSet());
        if (preferred.isEmpty() || hold(preferred.get())) {
            return preferred;
        }
        return allocator.allocate(demand, present, likelyNodes()).filter(this::hold);
    }

    /** Whether a job of this size and length can be turned away without looking at any node. */
    boolean rulesOut(long cores, long deadline) {
        return deadline > time && future.freeCores() - cores < first.cores();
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
            likelyNodes = allocator
                    .allocate(first, future, new BitSet())
                    .map(grant -> NodeSet.of(grant.nodes()))
                    .orElse(NodeSet.EMPTY)
                    .toBitSet();
        }
        return likelyNodes;
    }

    private boolean firstFits() {
        return capacity.suffices()
                && (!first.mayExceedNodeLimit()
                        || allocator.allocate(first, future, new BitSet()).isPresent());
    }

    private void change(Grant grant, Consumer<Grant> change) {
        recount(grant, -1);
        change.accept(grant);
        recount(grant, 1);
    }

    private void recount(Grant grant, int sign) {
        for (int node : grant.nodes()) {
            if (first.nodes().get(node)) {
                capacity.count(node, future.units(node, first.chunk(), first.wholeNodes()), sign);
            }
        }
    }
}
