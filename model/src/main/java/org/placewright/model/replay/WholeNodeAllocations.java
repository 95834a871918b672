package org.placewright.model.replay;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.placement.PlacementRequest;
import org.placewright.model.placement.Placer;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.state.ReservationCalendar;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;

/** Placement without queues or a clock: named jobs take whole nodes of the cluster, and give them back. */
public final class WholeNodeAllocations {
    private final SchedulingContext context;
    private final FreeResources resources;
    private final ReservationCalendar calendar;
    private final Optional<Placer> direct;
    private final BitSet free;
    private final Map<String, Runnable> releases = new HashMap<>();

    public WholeNodeAllocations(Cluster cluster, Fabric fabric, Optional<Placement> placement) {
        SettingValues chosen = SettingValues.DEFAULTS
                .with(Settings.PLACEMENT, placement)
                .orElse(Replay.usualScheduling(cluster).withoutSlurms());
        context = new SchedulingContext(
                cluster.withQueues(List.of())
                        .withSettings(cluster.settings()
                                .withValues(chosen.without(Settings.PLACE_WAIT))
                                .withRules(
                                        Placement.of(chosen) == Placement.SLURM
                                                ? SiteRules.NONE.withConfig(
                                                        cluster.rules().config().values())
                                                : SiteRules.NONE)),
                fabric);
        resources = context.idleResources();
        calendar = new ReservationCalendar(List.of(), cluster.nodes());
        free = cluster.nodes()
                .where(node -> node.health().takesJobs() && node.hardware().cores() > 0)
                .toBitSet();
        // Where no set, block or split of the fabric confines a job, the placer needs nothing but the free nodes.
        direct = Optional.of(Placement.of(chosen))
                .filter(kind -> (kind == Placement.COMPACT || kind == Placement.FIRST_FIT) && !context.confinesJobs())
                .map(kind -> Placer.of(kind, context.fabric()));
    }

    /** The job's nodes, or none if it does not fit. */
    public int[] allocate(String job, int count) {
        if (direct.isPresent()) {
            int[] nodes = direct.get()
                    .place(PlacementRequest.ofWholeNodes(free, context.cutOff(), count))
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
        Optional<Allocation> allocation = confined(count);
        allocation.ifPresent(resources::take);
        releases.put(job, () -> allocation.ifPresent(resources::release));
        return allocation.map(Allocation::working).orElse(new int[0]);
    }

    public void release(String job) {
        Optional.ofNullable(releases.remove(job)).ifPresent(Runnable::run);
    }

    private Optional<Allocation> confined(int count) {
        try {
            ResolvedRequest resolved = context.admission()
                    .resolve(
                            Job.queued(
                                    0,
                                    Request.of(Chunk.nodes(count))
                                            .onWholeNodes()
                                            .with(Request.Flag.ACCEPTED, true),
                                    0),
                            calendar,
                            0,
                            false)
                    .get(0);
            return context.allocator().allocate(resolved.requirements(), resources);
        } catch (UnsatisfiableRequest refusal) {
            return Optional.empty();
        }
    }
}
