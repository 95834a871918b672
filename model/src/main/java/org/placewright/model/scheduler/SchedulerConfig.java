package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.backfill.ConservativeBackfill;
import org.placewright.model.scheduler.backfill.EasyBackfill;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.limit.AccessLimit;
import org.placewright.model.scheduler.limit.AccountingLimit;
import org.placewright.model.scheduler.limit.ArrayLimit;
import org.placewright.model.scheduler.limit.BeginTimeLimit;
import org.placewright.model.scheduler.limit.DeadlineLimit;
import org.placewright.model.scheduler.limit.DependencyLimit;
import org.placewright.model.scheduler.limit.HeldBackLimit;
import org.placewright.model.scheduler.limit.LicenceLimit;
import org.placewright.model.scheduler.limit.Limit;
import org.placewright.model.scheduler.limit.NodeCountLimit;
import org.placewright.model.scheduler.limit.PbsRunLimit;
import org.placewright.model.scheduler.limit.RefusedLimit;
import org.placewright.model.scheduler.limit.ResourceLimit;
import org.placewright.model.scheduler.limit.RoutingLimit;
import org.placewright.model.scheduler.limit.RunningJobsLimit;
import org.placewright.model.scheduler.limit.TimeLimit;
import org.placewright.model.scheduler.nodes.IsolatingSelector;
import org.placewright.model.scheduler.nodes.NodeSelector;
import org.placewright.model.scheduler.nodes.PlacerSelector;
import org.placewright.model.scheduler.order.BasicOrder;
import org.placewright.model.scheduler.order.CondorOrder;
import org.placewright.model.scheduler.order.FairShareOrder;
import org.placewright.model.scheduler.order.JobOrder;
import org.placewright.model.scheduler.order.MultifactorOrder;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.select.SlurmSelector;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Settings;

/**
 * The stages of a scheduling pass. A policy is a choice of these, and this is the one place that makes it.
 *
 * @param limits in the order in which their reasons are given
 */
record SchedulerConfig(JobOrder order, List<Limit> limits, NodeSelector.Factory selectors, Pass.Factory passes) {
    static SchedulerConfig of(
            Cluster cluster, List<ResolvedQueue> queues, Optional<SlurmSite> slurm, Optional<PbsSite> pbs) {
        List<Limit> limits = new ArrayList<>(List.of(new RefusedLimit()));
        slurm.ifPresent(site -> limits.add(new AccessLimit(site)));
        limits.addAll(List.of(
                new TimeLimit(cluster.rules().config().enforcesPartitionLimits()),
                new NodeCountLimit(cluster),
                new ResourceLimit(cluster),
                new BeginTimeLimit(),
                new DependencyLimit(),
                new DeadlineLimit()));
        slurm.ifPresent(site -> limits.addAll(List.of(new AccountingLimit(site), new LicenceLimit(cluster.rules()))));
        limits.addAll(List.of(new HeldBackLimit(), new ArrayLimit()));
        limits.addAll(pbs.<List<Limit>>map(site -> List.of(new RoutingLimit(site), new PbsRunLimit(site)))
                .orElse(List.of(new RunningJobsLimit())));
        return new SchedulerConfig(
                order(cluster, slurm),
                List.copyOf(limits),
                (placement, cabled, fabric) -> selector(placement, cabled, fabric, slurm),
                pbs.flatMap(PbsPass::of).orElseGet(() -> passes(queues, slurm)));
    }

    private static JobOrder order(Cluster cluster, Optional<SlurmSite> slurm) {
        if (slurm.isPresent() && slurm.get().config().hasMultifactorPriority()) {
            return new MultifactorOrder(slurm.get());
        }
        OptionalLong halfLife = cluster.settings().get(Settings.FAIR_SHARE);
        return halfLife.isPresent()
                ? new FairShareOrder(halfLife.getAsLong())
                : slurm.isPresent()
                        ? new BasicOrder()
                        : CondorSite.isOne(cluster) ? new CondorOrder() : JobOrder.ARRIVAL;
    }

    private static Pass.Factory passes(List<ResolvedQueue> queues, Optional<SlurmSite> slurm) {
        Set<Policy> policies = queues.stream().map(ResolvedQueue::policy).collect(Collectors.toSet());
        // A Slurm without its backfill scheduler has the policy fcfs, and runs its main loop alone.
        boolean isBuiltin = policies.equals(Set.of(Policy.FCFS))
                && slurm.filter(site -> !site.parameters().hasBackfill()).isPresent();
        if (policies.contains(Policy.BACKFILL) || isBuiltin) {
            return (waiting, state, starter) ->
                    new SlurmPasses(waiting, state, starter, slurm.orElseThrow(), !isBuiltin);
        }
        Backfill.Factory backfill =
                policies.contains(Policy.CONSERVATIVE) ? ConservativeBackfill.of(queues) : EasyBackfill.of(queues);
        return (waiting, state, starter) -> new SchedulingPass(waiting, state, starter, backfill);
    }

    private static NodeSelector selector(
            Placement placement, Cluster cluster, Fabric fabric, Optional<SlurmSite> slurm) {
        return switch (placement) {
            // A job that is matched with slots brings its own selector.
            case COMPACT, HTCONDOR -> PlacerSelector.compact(cluster, fabric);
            // Which sets a job may lie in is part of its requirements.
            case FIRST_FIT, SETS -> PlacerSelector.firstFit(cluster, fabric);
            case ISOLATED -> new IsolatingSelector(fabric, PlacerSelector.compact(cluster, fabric));
            case SLURM -> new SlurmSelector(slurm.orElseThrow());
        };
    }
}
