package org.placewright.model.scheduler.admission;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSet;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.nodes.Region;
import org.placewright.model.scheduler.select.SlurmSelector;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.slurm.Memory;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.slurm.Topology;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Placement;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Works out where a request may lie under the placement slurm, and says why it fits nowhere. */
final class SlurmRequirements {
    /** From this release on, a list of more nodes than the job has is one to choose from. */
    private static final SlurmVersion WITH_NODE_POOLS = new SlurmVersion(23, 2);

    /** One part of a job in its queue. */
    record Part(Request request, ResolvedQueue queue, Demand demand, NodeFilter filter) {}

    private record Conditions(
            int queue,
            Selection constraint,
            Selection further,
            List<JobOption> options,
            Optional<Reservation> reservation) {}

    private final SlurmSite site;
    private final Cluster cluster;
    private final SlurmSelector selector;
    private final FreeResources idle;
    private final Map<Conditions, NodeFilter> filters = new HashMap<>();
    private final Map<BitSet, BitSet> sharedSets = new HashMap<>();

    SlurmRequirements(SlurmSite site, FreeResources idle) {
        this.site = site;
        this.idle = idle;
        cluster = site.cluster();
        selector = new SlurmSelector(site);
    }

    /** It is refused only for a name that is not known. */
    Part part(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {
        SlurmSize size = request.slurmSize();
        boolean isSbatch = request.option(JobOption.Sbatch.class).isPresent();
        Selection further =
                isSbatch ? new Selection.All() : request.chunks().get(0).constraint();
        NodeFilter filter = filters.computeIfAbsent(
                new Conditions(
                        queue.index(),
                        request.constraint(),
                        further,
                        request.options().stream()
                                .filter(option ->
                                        option instanceof JobOption.AllOnOneOf || option instanceof JobOption.Cpu)
                                .toList(),
                        reservation),
                any -> NodeFilter.ofConditions(cluster, request, further, queue, reservation));
        BitSet required = request.option(JobOption.RequiredNodes.class)
                .map(named -> NodeFilter.select(cluster, Selection.ofNodes(named.nodes())))
                .orElse(NodeSet.EMPTY)
                .toBitSet();
        if (size.is(SlurmSize.Flag.CONTIGUOUS) && !required.isEmpty()) {
            required.set(required.nextSetBit(0), required.length());
        }
        if (isSbatch
                && required.cardinality() > size.get(SlurmSize.Count.MIN_NODES, Long.MAX_VALUE)
                && site.version().isAtLeast(WITH_NODE_POOLS)) {
            filter = filter.then(
                    "in its list of nodes", NodeSet.of(required), Reason.Code.CONSTRAINT, "not in its list of nodes");
            required.clear();
        }
        List<Demand.FeatureCount> counted = request.chunks().stream()
                .filter(chunk ->
                        isSbatch && chunk.unit() == Chunk.Unit.NODE && !(chunk.constraint() instanceof Selection.All))
                .map(chunk -> new Demand.FeatureCount(
                        NodeFilter.select(cluster, chunk.constraint()).toBitSet(), chunk.count()))
                .toList();
        BitSet allowed = filter.left().toBitSet();
        Demand demand = new Demand(
                size,
                queue.definition(),
                site.partition(queue.definition().name()),
                site.version(),
                takesWholeNodes(request, size, queue),
                new Demand.Nodes(
                        allowed,
                        required,
                        counted,
                        request.option(JobOption.Segments.class)
                                .map(JobOption.Segments::nodes)
                                .orElse(0)));
        if (!queue.nodes().isEmpty()) {
            Hardware first = cluster.nodes().get(queue.nodes().first()).hardware();
            demand.withinMostMemory(first.memoryMiB(), first.cores());
        }
        allowed.and(selector.suitable(demand, idle));
        return new Part(
                request,
                queue,
                demand,
                filter.then(
                        "have " + demand.onANode(),
                        NodeSet.of(allowed),
                        Reason.Code.TOO_SMALL,
                        "unable to give it " + demand.onANode()));
    }

    /** The fixes of an explanation take the request's own flag away. */
    private boolean takesWholeNodes(Request request, SlurmSize size, ResolvedQueue queue) {
        return queue.givesWholeNodes()
                || (size.is(SlurmSize.Flag.EXCLUSIVE) && request.needsWholeNodes())
                || (size.is(SlurmSize.Flag.CORE_SPEC)
                        && site.config().values().is(SlurmConfig.ALLOW_SPEC_RESOURCES_USAGE));
    }

    /** Refuses a part that too few nodes could hold, whatever their topology. */
    void requireRoom(Part part) {
        Demand demand = part.demand;
        Shortfall shortfall = new Shortfall(cluster, part.request, part.queue, List.of(part.filter), idle);
        demand.exceededMemory().ifPresent(most -> {
            throw new UnsatisfiableRequest(part.queue.refusal("allows a job at most " + most + ", and it asks for "
                    + (demand.memory().equals(Memory.NONE) ? Memory.ALL : demand.memory())));
        });
        long cpus = Math.min(
                cluster.nodes().cores(part.queue.nodes()),
                (long) demand.partition().mostCpusPerNode() * part.queue.nodes().size());
        if (part.request.queues().size() > 1 && demand.size().get(SlurmSize.Count.MIN_CPUS, 0) > cpus) {
            // To Slurm this is a limit of the partition, which matters to a job that names others too.
            throw new UnsatisfiableRequest(part.queue.refusal("has only " + Words.count(cpus, "CPU") + " to give"));
        }
        if (!demand.nodes().required().isEmpty()) {
            shortfall.requireNamedNodes();
        }
        shortfall.requireNodes(part.filter, demand.onANode(), demand.leastNodes());
        TaskFaults.of(demand, site.layouts()).ifPresent(fault -> {
            throw new UnsatisfiableRequest(Reason.Code.TOO_FEW_NODES, fault);
        });
    }

    NodeRequirements requirements(List<Part> parts, BitSet among, List<Region> regions) {
        Part first = parts.get(0);
        BitSet all = new BitSet();
        parts.forEach(part -> all.or(part.demand.nodes().allowed()));
        all.and(among);
        BitSet nodes = sharedSets.computeIfAbsent(all, same -> same);
        BitSet required = new BitSet();
        parts.forEach(part -> required.or(part.demand.nodes().required()));
        long cpus = parts.stream().mapToLong(part -> part.demand.cpus()).sum();
        return new NodeRequirements(
                List.of(new NodeRequirements.ChunkNodes(Chunk.cores((int) Math.min(Integer.MAX_VALUE, cpus)), nodes)),
                false,
                Placement.SLURM,
                Packing.ANY,
                nodes,
                required,
                regions,
                first
                        .request
                        .option(JobOption.Prefer.class)
                        .filter(any -> regions.isEmpty() && parts.size() == 1)
                        .stream()
                        .map(prefer -> Region.of("", NodeFilter.select(cluster, prefer.nodes()), cluster.nodes()))
                        .toList(),
                0,
                parts.stream().map(Part::demand).toList());
    }

    /** For parts that have enough nodes each, on which Slurm still finds no place. */
    UnsatisfiableRequest whyNever(List<Part> parts) {
        Part part = parts.get(0);
        Demand demand = part.demand;
        Topology topology = demand.partition().topology();
        String where = part.queue.definition().label();
        if (parts.size() > 1) {
            return new UnsatisfiableRequest(
                    Reason.Code.TOO_FEW_NODES, "no choice of suitable nodes holds all its parts at once");
        }
        if (topology instanceof Topology.Blocks blocks && demand.nodes().segment() > 0) {
            return new UnsatisfiableRequest(
                    Reason.Code.NO_GROUP_FITS,
                    "it cannot be laid out in segments of "
                            + Words.count(demand.nodes().segment(), "node")
                            + ": its nodes must be a multiple of that, and each segment must fit a block of "
                            + blocks.sizes().get(0));
        }
        BitSet covered = new BitSet();
        topology.units().forEach(covered::or);
        NodeSet outside =
                topology.units().isEmpty() ? NodeSet.EMPTY : part.filter.left().minus(NodeSet.of(covered));
        String unit =
                topology instanceof Topology.Tree ? "switch" : topology instanceof Topology.Rings ? "ring" : "block";
        return new UnsatisfiableRequest(new Reason(
                topology.units().isEmpty() ? Reason.Code.TOO_FEW_NODES : Reason.Code.NO_GROUP_FITS,
                "no choice of suitable nodes in " + where + " holds " + part.request.summary()
                        + (demand.mostNodes() < part.filter.left().size()
                                        && !demand.size().has(SlurmSize.Count.MAX_NODES)
                                ? " on at most " + Words.count(demand.mostNodes(), "node")
                                : "")
                        + (topology instanceof Topology.Blocks blocks
                                ? " within blocks of the sizes "
                                        + Words.some(
                                                blocks.sizes().stream()
                                                        .map(String::valueOf)
                                                        .toList(),
                                                8)
                                : topology.units().isEmpty()
                                        ? ""
                                        : " under one " + unit
                                                + ", and nodes that are not connected do not run one job")
                        + (outside.isEmpty()
                                ? ""
                                : "; Slurm does not use "
                                        + HostList.brief(cluster.nodes().names(outside)) + ", in no " + unit),
                cluster.nodes().names(outside)));
    }
}
