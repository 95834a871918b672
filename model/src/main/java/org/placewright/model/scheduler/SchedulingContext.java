package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Share;
import org.placewright.model.job.UnlistedUse;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.admission.Admission;
import org.placewright.model.scheduler.admission.FaultDescription;
import org.placewright.model.scheduler.admission.PbsAdmission;
import org.placewright.model.scheduler.admission.PbsRequirements;
import org.placewright.model.scheduler.admission.RequirementsResolver;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.Allocator;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.JobTable;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ReservationCalendar;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UsageLedger;
import org.placewright.model.text.HostList;
import org.placewright.model.text.TimeBase;

/** A cluster as the engine sees it: all that can be worked out without any job. Engines on one thread may share it. */
public final class SchedulingContext {
    private final Cluster cluster;
    private final Fabric fabric;
    private final Optional<SlurmSite> slurm;
    private final Optional<PbsSite> pbs;
    private final CondorSite condor;
    private final NodeTable nodes;
    private final SchedulerConfig config;
    private final Connectivity usable;
    private final Connectivity working;
    private final Connectivity designed;
    private final Allocator allocator;
    private final Admission admission;
    private final FreeResources empty;

    public SchedulingContext(Cluster cluster, Fabric fabric) {
        this.cluster = cluster;
        this.fabric = fabric;
        List<ResolvedQueue> queues = ResolvedQueue.of(cluster);
        slurm = SlurmSite.of(cluster, fabric);
        pbs = PbsSite.of(cluster);
        condor = new CondorSite(
                cluster,
                slurm.map(site -> site.layouts().withGres())
                        .or(() -> pbs.map(site -> site.vnodes().table()))
                        .orElse(cluster.nodes()));
        nodes = condor.nodes();
        config = SchedulerConfig.of(cluster, queues, slurm, pbs);
        usable = Connectivity.usable(cluster, fabric);
        working = cluster.outages().stream().allMatch(Outage::isDown) ? usable : Connectivity.working(cluster, fabric);
        designed = Connectivity.designed(cluster, fabric);
        allocator = new Allocator(cluster, fabric, config.selectors());
        empty = new FreeResources(nodes, usable.cutOff());
        slurm.ifPresent(site -> queues.stream()
                .map(queue -> queue.definition().name())
                .filter(queue -> site.partition(queue).mostCpusPerNode() < Integer.MAX_VALUE)
                .forEach(empty::countCoresOf));
        admission = new Admission(
                cluster,
                queues,
                config.limits(),
                new RequirementsResolver(cluster, fabric, allocator, empty, usable, designed, slurm, condor),
                slurm,
                pbs.map(site ->
                        new PbsAdmission(site, queues, new PbsRequirements(site, allocator, empty, usable, designed))));
    }

    public static SchedulingContext of(Cluster cluster) {
        return new SchedulingContext(cluster, Fabric.of(cluster));
    }

    public Cluster cluster() {
        return cluster;
    }

    public Fabric fabric() {
        return fabric;
    }

    /** Present if the cluster has Slurm's policy, placement or rules. */
    public Optional<SlurmSite> slurm() {
        return slurm;
    }

    /** Present if the cluster keeps settings of PBS or Torque. */
    public Optional<PbsSite> pbs() {
        return pbs;
    }

    public CondorSite condor() {
        return condor;
    }

    /** The cluster's, with all that the engine counts on them. */
    NodeTable nodes() {
        return nodes;
    }

    SchedulerConfig config() {
        return config;
    }

    ClusterState idleState(
            List<Reservation> reservations,
            List<UnlistedUse> unlisted,
            JobTable jobs,
            UsageLedger ledger,
            TimeBase timeBase,
            long now) {
        FreeResources free = idleResources();
        free.take(Allocation.of(
                unlisted.stream()
                        .filter(use -> cluster.nodes().has(use.node())
                                && !use.held().resources().isEmpty())
                        .map(use -> new Share(use.node(), use.held().resources()))
                        .toList(),
                nodes));
        return new ClusterState(
                allocator,
                free,
                new ReservationCalendar(reservations, cluster.nodes()),
                jobs,
                ledger,
                slurm,
                pbs,
                timeBase,
                now);
    }

    public Allocator allocator() {
        return allocator;
    }

    public Admission admission() {
        return admission;
    }

    public FreeResources idleResources() {
        return new FreeResources(empty);
    }

    public BitSet cutOff() {
        return usable.cutOff();
    }

    public boolean confinesJobs() {
        return !usable.splitParts().isEmpty()
                || !cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty();
    }

    public boolean couldStartOn(List<String> names) {
        return usable.joins(cluster.nodes().named(names));
    }

    /** Why a job cannot go on running on these nodes, if it cannot. */
    public Optional<String> loss(List<String> names) {
        List<String> gone = names.stream().filter(name -> !nodes.has(name)).toList();
        if (!gone.isEmpty()) {
            return Optional.of("it lost " + HostList.brief(gone) + ", no longer in the cluster");
        }
        NodeSet held = nodes.named(names);
        NodeSet down = held.filter(node -> nodes.get(node).health() == Health.DOWN);
        if (!down.isEmpty()) {
            return Optional.of("it lost a node: " + FaultDescription.of(cluster, down, Health.DOWN));
        }
        // The real schedulers go by their own topology, and may run a job on nodes that no fabric of the design joins.
        if (working.joins(held)
                || (!designed.joins(held) && (slurm.isPresent() || pbs.isPresent() || CondorSite.isOne(cluster)))) {
            return Optional.empty();
        }
        NodeSet strays = working.outsideMainPart(held);
        return Optional.of("it lost its connection to " + HostList.brief(nodes.names(strays)) + ": "
                + (designed.joins(held)
                        ? FaultDescription.of(cluster, strays, Health.NO_FABRIC)
                        : "the cabling has changed"));
    }
}
