package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Placement;
import org.placewright.model.cluster.Scheduling;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.placement.Offer;
import org.placewright.model.placement.Placer;

/** Placement without queues or a clock: named jobs take whole nodes of the cluster, and give them back. */
public final class WholeNodeAllocations {
    private final Machine machine;
    private final Pool pool;
    private final Calendar calendar;
    private final Optional<Placer> direct;
    private final BitSet free;
    private final Map<String, Runnable> releases = new HashMap<>();

    public WholeNodeAllocations(Cluster cluster, Fabric fabric, Optional<Placement> placement) {
        Scheduling usual = Replay.usualScheduling(cluster);
        Scheduling chosen = usual.withPlacement(placement.or(usual::placement));
        machine = new Machine(
                cluster.withQueues(List.of())
                        .withProfile(cluster.profile().withScheduling(chosen.withPlaceWait(OptionalLong.empty()))),
                fabric);
        pool = machine.emptyPool();
        calendar = new Calendar(List.of(), cluster.nodes());
        free = cluster.nodes()
                .where(node -> node.health().takesJobs() && node.hardware().cores() > 0)
                .toBitSet();
        // Where no set, block or split of the fabric confines a job, the placer needs nothing but the free nodes.
        direct = Optional.of(chosen.effectivePlacement())
                .filter(kind -> kind != Placement.SETS && kind != Placement.ISOLATED && !machine.confinesJobs())
                .map(kind -> Placer.of(kind, machine.fabric()));
    }

    /** The job's nodes, or none if it does not fit. */
    public int[] allocate(String job, int count) {
        if (direct.isPresent()) {
            int[] nodes = direct.get()
                    .place(Offer.ofWholeNodes(free, machine.cutOff(), count))
                    .orElse(new int[0]);
            for (int node : nodes) {
                free.clear(node);
            }
            releases.put(job, () -> {
                for (int node : nodes) {
                    free.set(node);
                }
            });
            return nodes;
        }
        Optional<Grant> grant = confined(count);
        grant.ifPresent(pool::take);
        releases.put(job, () -> grant.ifPresent(pool::release));
        return grant.map(Grant::working).orElse(new int[0]);
    }

    public void release(String job) {
        Optional.ofNullable(releases.remove(job)).ifPresent(Runnable::run);
    }

    private Optional<Grant> confined(int count) {
        try {
            Demand demand = machine.admission()
                    .judge(Job.queued(0, Request.of(Chunk.nodes(count)).onWholeNodes(), 0), calendar, 0, false)
                    .get(0);
            return machine.allocator().allocate(demand, pool, new BitSet(), 0L);
        } catch (Never never) {
            return Optional.empty();
        }
    }
}
