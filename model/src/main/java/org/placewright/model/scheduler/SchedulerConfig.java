package org.placewright.model.scheduler;

import java.util.List;
import java.util.OptionalLong;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.backfill.ConservativeBackfill;
import org.placewright.model.scheduler.backfill.EasyBackfill;
import org.placewright.model.scheduler.limit.ArrayLimit;
import org.placewright.model.scheduler.limit.BeginTimeLimit;
import org.placewright.model.scheduler.limit.DependencyLimit;
import org.placewright.model.scheduler.limit.HeldBackLimit;
import org.placewright.model.scheduler.limit.Limit;
import org.placewright.model.scheduler.limit.NodeCountLimit;
import org.placewright.model.scheduler.limit.ResourceLimit;
import org.placewright.model.scheduler.limit.RunningJobsLimit;
import org.placewright.model.scheduler.limit.TimeLimit;
import org.placewright.model.scheduler.nodes.IsolatingSelector;
import org.placewright.model.scheduler.nodes.NodeSelector;
import org.placewright.model.scheduler.nodes.PlacerSelector;
import org.placewright.model.scheduler.order.FairShareOrder;
import org.placewright.model.scheduler.order.JobOrder;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Settings;

/**
 * The stages of a scheduling pass. A policy is a choice of these, and this is the one place that makes it.
 *
 * @param limits in the order in which their reasons are given
 */
record SchedulerConfig(JobOrder order, List<Limit> limits, NodeSelector.Factory selectors, Backfill.Factory backfill) {
    static SchedulerConfig of(Cluster cluster, List<ResolvedQueue> queues) {
        OptionalLong halfLife = cluster.settings().get(Settings.FAIR_SHARE);
        return new SchedulerConfig(
                halfLife.isPresent() ? new FairShareOrder(halfLife.getAsLong()) : JobOrder.ARRIVAL,
                List.of(
                        new TimeLimit(),
                        new NodeCountLimit(),
                        new ResourceLimit(cluster),
                        new BeginTimeLimit(),
                        new DependencyLimit(),
                        new HeldBackLimit(),
                        new ArrayLimit(),
                        new RunningJobsLimit()),
                SchedulerConfig::selector,
                queues.stream().anyMatch(queue -> queue.policy() == Policy.CONSERVATIVE)
                        ? ConservativeBackfill.of(queues)
                        : EasyBackfill.of(queues));
    }

    private static NodeSelector selector(Placement placement, Cluster cluster, Fabric fabric) {
        return switch (placement) {
            case COMPACT -> PlacerSelector.compact(cluster, fabric);
            // Which sets a job may lie in is part of its requirements.
            case FIRST_FIT, SETS -> PlacerSelector.firstFit(cluster, fabric);
            case ISOLATED -> new IsolatingSelector(fabric, PlacerSelector.compact(cluster, fabric));
        };
    }
}
