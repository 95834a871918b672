package org.placewright.model.scheduler.admission;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.Share;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.condor.SlotMatch;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.Allocator;
import org.placewright.model.scheduler.nodes.Capacity;
import org.placewright.model.scheduler.nodes.FittingUnits;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.nodes.PlacementWait;
import org.placewright.model.scheduler.nodes.Region;
import org.placewright.model.scheduler.nodes.SlotRoom;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Wiring;

/** Works out where a request may lie in a queue, and whether it fits there on the empty cluster. Answers are remembered. */
public final class RequirementsResolver {
    private static final int MAX_REMEMBERED = 100_000;

    private static final int FEW_NODES = 32;

    /**
     * The requirements on the parts that are in use now, and what it waits for if it does not fit on those. Its hops on the empty
     * cluster are known only where its queue waits for a good place, and what it gets there only under the placement slurm.
     */
    record Fit(NodeRequirements requirements, Optional<Reason> repair, OptionalDouble bestHops, List<Share> usual) {
        Fit(NodeRequirements requirements, Optional<Reason> repair) {
            this(requirements, repair, OptionalDouble.empty(), List.of());
        }
    }

    private record Kind(
            int queue,
            int fewestNodes,
            int mostNodes,
            List<Chunk> chunks,
            Selection constraint,
            boolean wholeNodes,
            List<JobOption> options,
            Optional<Reservation> reservation,
            List<SlotMatch> matches) {}

    private final Cluster cluster;
    private final Fabric fabric;
    private final Allocator allocator;
    private final Connectivity usable;
    private final Connectivity designed;
    private final NodeGroupConstraints constraints;
    private final FreeResources empty;
    private final FreeResources repaired;
    private final NodeSet healthy;
    private final BitSet inUse;
    private final BitSet inUseAndJoined;
    private final NodeTable nodes;
    private final Optional<SlurmRequirements> slurm;
    private final CondorRequirements condor;
    private final ChunkRequirements ofChunks;
    private final Map<Kind, Supplier<Fit>> known = new HashMap<>();

    public RequirementsResolver(
            Cluster cluster,
            Fabric fabric,
            Allocator allocator,
            FreeResources empty,
            Connectivity usable,
            Connectivity designed,
            Optional<SlurmSite> site,
            CondorSite pool) {
        this.cluster = cluster;
        this.fabric = fabric;
        this.allocator = allocator;
        this.usable = usable;
        this.designed = designed;
        constraints = new NodeGroupConstraints(cluster);
        ofChunks = new ChunkRequirements(cluster, constraints);
        this.empty = empty;
        nodes = pool.nodes();

        repaired = designed.cutOff().equals(usable.cutOff()) ? empty : new FreeResources(nodes, designed.cutOff());
        slurm = site.map(own -> new SlurmRequirements(own, repaired));
        healthy = cluster.nodes().having(spec -> spec.condition().takesJobs());
        inUse = healthy.toBitSet();
        inUseAndJoined = healthy.minus(NodeSet.of(usable.cutOff()).minus(NodeSet.of(designed.cutOff())))
                .toBitSet();
        condor = new CondorRequirements(
                this, cluster, pool, constraints, new SlotRoom(), empty, repaired, usable, inUse, inUseAndJoined);
    }

    /** Throws {@link UnsatisfiableRequest} if it would not fit even with everything repaired. There is a queue for each of its parts. */
    Fit of(Request request, List<ResolvedQueue> queues, Optional<Reservation> reservation) {
        ResolvedQueue queue = queues.get(0);
        if (known.size() > MAX_REMEMBERED) {
            known.clear();
            ofChunks.forget();
        }
        List<JobOption> spatial = request.options().isEmpty()
                ? List.of()
                : request.options().stream().filter(JobOption::concernsNodes).toList();
        return known.computeIfAbsent(
                        new Kind(
                                queue.index(),
                                queue.get(Settings.MIN_NODES).orElse(0),
                                queue.get(Settings.MAX_NODES).orElse(0),
                                request.chunks(),
                                request.constraint(),
                                request.needsWholeNodes(),
                                spatial,
                                reservation,
                                // A slot's policy may turn on who asks.
                                queue.placement() == Placement.HTCONDOR
                                        ? condor.site().matchesOf(request)
                                        : List.of()),
                        kind -> {
                            try {
                                request.option(JobOption.Sbatch.class).ifPresent(own -> requireKnown(own.size()));
                                Fit fit = CondorSite.decides(request, queue.placement())
                                        ? condor.fit(request, queue, reservation)
                                        : isForSlurm(request, queue)
                                                ? fitForSlurm(request, queues, reservation)
                                                : fit(request, queue, reservation);
                                return () -> fit;
                            } catch (UnsatisfiableRequest refusal) {
                                return () -> {
                                    throw refusal;
                                };
                            }
                        })
                .get();
    }

    /** From the queue's nodes to those that could hold some of it, with what each of those offers. There is one for each chunk or part. */
    List<Admission.Suitable> suitable(Request request, List<ResolvedQueue> queues, Optional<Reservation> reservation) {
        ResolvedQueue queue = queues.get(0);
        if (CondorSite.decides(request, queue.placement())) {
            return condor.suitable(request, queue, reservation);
        }
        boolean whole = request.needsWholeNodes() || queue.givesWholeNodes();
        if (!isForSlurm(request, queue)) {
            return request.chunks().stream()
                    .map(chunk -> new Admission.Suitable(
                            NodeFilter.of(cluster, request, chunk, queue, reservation, empty),
                            whole,
                            node -> request.chunks().size() == 1
                                    && chunk.leastNodes() == 1
                                    && empty.units(node, chunk, false) >= chunk.count(),
                            (node, free) -> free.units(node, chunk, whole)))
                    .toList();
        }
        return parts(request, queues, reservation).stream()
                .map(part -> new Admission.Suitable(
                        part.filter(),
                        part.demand().wholeNodes(),
                        node -> designed.cutOff().get(node) || part.demand().leastNodes() == 1,
                        roomFor(part)))
                .toList();
    }

    /** A job on few nodes has room on one only if that can take what the others could not, even if they were idle. */
    private Capacity.OnNode roomFor(SlurmRequirements.Part part) {
        Capacity.OnNode room = allocator
                .capacity(slurm.orElseThrow()
                        .requirements(List.of(part), nodes.all().toBitSet(), List.of()))
                .onNode();
        long largest = nodes.stream(nodes.examplesOf(part.filter().left()))
                .mapToInt(node -> node.hardware().cores())
                .max()
                .orElse(0);
        long least = part.demand().cpus() - (part.demand().mostNodes() - 1L) * largest;
        return (node, free) -> {
            int cpus = room.cpus(node, free);
            return cpus >= least || cpus >= room.cpus(node, empty) ? cpus : 0;
        };
    }

    /** Slurm has no request of several chunks, so one that was written for another scheduler is placed first fit. */
    private static boolean isForSlurm(Request request, ResolvedQueue queue) {
        return queue.placement() == Placement.SLURM
                && (request.chunks().size() == 1
                        || request.option(JobOption.Sbatch.class).isPresent());
    }

    private List<SlurmRequirements.Part> parts(
            Request request, List<ResolvedQueue> queues, Optional<Reservation> reservation) {
        List<Request> parts = request.parts();
        return IntStream.range(0, parts.size())
                .mapToObj(at -> slurm.orElseThrow().part(parts.get(at), queues.get(at), reservation))
                .toList();
    }

    /** To Slurm, a type in another case is another type. */
    private void requireKnown(SlurmSize size) {
        for (SlurmSize.Gres gres : size.gres()) {
            List<String> types = nodes.typesOf(ResourceKind.ofGres(gres.name()));
            types.stream()
                    .filter(type -> type.equalsIgnoreCase(gres.type()) && !types.contains(gres.type()))
                    .findFirst()
                    .ifPresent(meant -> {
                        throw new UnsatisfiableRequest(
                                Reason.Code.UNKNOWN_NAME,
                                "no " + gres.name() + " has the type " + Words.quote(gres.type()) + "; did you mean "
                                        + Words.quote(meant) + "?");
                    });
        }
    }

    private Fit fitForSlurm(Request request, List<ResolvedQueue> queues, Optional<Reservation> reservation) {
        SlurmRequirements rules = slurm.orElseThrow();
        List<SlurmRequirements.Part> parts = parts(request, queues, reservation);
        parts.forEach(rules::requireRoom);
        List<Region> alternatives = parts.size() > 1 ? List.of() : constraints.alternatives(request, queues.get(0));
        // Slurm goes by its own topology, so only an outage of the fabric keeps its nodes apart.
        boolean isOneCpu = parts.size() == 1
                && parts.get(0).demand().wantedNodes() == 1
                && parts.get(0).demand().cpus() == 1;
        NodeRequirements now = rules.requirements(
                parts,
                isOneCpu ? inUse : inUseAndJoined,
                cluster.outages().isEmpty() ? alternatives : constraints.cut(alternatives, usable));
        Optional<Allocation> usual = anyPlace(now, empty);
        if (usual.isPresent()) {
            return new Fit(
                    now, Optional.empty(), OptionalDouble.empty(), usual.get().shares(nodes));
        }
        NodeRequirements whenRepaired = rules.requirements(parts, nodes.all().toBitSet(), alternatives);
        return new Fit(
                now,
                Optional.of(repairOf(whenRepaired)),
                OptionalDouble.empty(),
                anyPlace(whenRepaired, repaired)
                        .orElseThrow(() -> rules.whyNever(parts))
                        .shares(nodes));
    }

    private Fit fit(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {
        List<NodeFilter> filters = request.chunks().stream()
                .map(chunk -> NodeFilter.of(cluster, request, chunk, queue, reservation, repaired))
                .toList();
        Shortfall shortfall = new Shortfall(cluster, request, queue, filters, repaired);
        NodeSet required = shortfall.requireNamedNodes();
        shortfall.requireEnoughNodes();
        NodeGroupConstraints.Groups groups = constraints.of(request, queue, filters);
        NodeRequirements now = ofChunks.of(request, queue, filters, required, groups, healthy, usable);
        if (fits(now, empty)) {
            return queue.get(Settings.PLACE_WAIT).orElse(0) == 0
                    ? new Fit(now, Optional.empty())
                    : new Fit(
                            now,
                            Optional.empty(),
                            allocator.allocate(now, empty).stream()
                                    .mapToDouble(allocator::hops)
                                    .findFirst(),
                            List.of());
        }
        NodeRequirements repairedRequirements = ofChunks.of(
                request, queue, filters, required, groups, cluster.nodes().all(), designed);
        if (!fits(repairedRequirements, repaired)) {
            throw whyNever(repairedRequirements, groups, shortfall);
        }
        return new Fit(now, Optional.of(repairOf(repairedRequirements)));
    }

    Reason repairOf(NodeRequirements whenRepaired) {
        NodeSet required = NodeSet.of(whenRepaired.required());
        NodeSet suitable = NodeSet.of(whenRepaired.nodes());
        NodeSet unhealthy = suitable.filter(
                node -> !healthy.contains(node) || usable.cutOff().get(node));
        NodeSet blamed = unhealthy.intersects(required) ? unhealthy.and(required) : unhealthy;
        boolean needsRepair = blamed.isEmpty()
                || blamed.stream()
                        .anyMatch(node -> cluster.nodes().get(node).health() != Health.UP
                                || usable.cutOff().get(node));
        return new Reason(
                Reason.Code.UNAVAILABLE,
                (needsRepair ? "it waits for a repair: " : "it waits for nodes: ")
                        + FaultDescription.of(cluster, blamed, Health.values()),
                cluster.nodes().names(blamed));
    }

    private boolean fits(NodeRequirements requirements, FreeResources resources) {
        return requirements.isCountable()
                ? FittingUnits.suffice(requirements, resources, fabric)
                : anyPlace(requirements, resources).isPresent();
    }

    /** Most jobs fit on the first few of their nodes, and choosing among those costs far less than among thousands. */
    Optional<Allocation> anyPlace(NodeRequirements requirements, FreeResources resources) {
        int few = FEW_NODES
                + requirements.chunks().stream()
                        .mapToInt(chunk -> chunk.chunk().leastNodes())
                        .sum()
                + requirements.demands().stream().mapToInt(Demand::leastNodes).sum();
        BitSet others = (BitSet) requirements.nodes().clone();
        requirements.nodes().stream().limit(few).forEach(others::clear);
        others.andNot(requirements.required());
        return (others.cardinality() > few
                        ? allocator.allocate(requirements, PlacementWait.NONE, resources, others)
                        : Optional.<Allocation>empty())
                .or(() -> allocator.allocate(requirements, resources));
    }

    private UnsatisfiableRequest whyNever(
            NodeRequirements requirements, NodeGroupConstraints.Groups groups, Shortfall shortfall) {
        NodeRequirements anywhere = requirements.within(constraints.cut(List.of(), designed));
        if (!groups.required().isEmpty() && fits(anywhere, repaired)) {
            return new UnsatisfiableRequest(
                    Reason.Code.NO_GROUP_FITS,
                    "it must lie within one " + groups.kind() + ", and none has room for it"
                            + groups.required().stream()
                                    .max(Region.SMALLEST_FIRST)
                                    .map(largest -> "; the largest, " + largest.name() + ", has "
                                            + Words.count(largest.nodes().size(), "node"))
                                    .orElse(""));
        }
        if (requirements.segment() > 0) {
            return new UnsatisfiableRequest(
                    Reason.Code.NO_GROUP_FITS,
                    "the blocks do not hold enough segments of "
                            + Words.count(requirements.segment(), "suitable node"));
        }
        Cluster flat = cluster.withWiring(Wiring.NONE);
        boolean fitsIfJoined = allocator
                .on(flat)
                .allocate(requirements.within(List.of()), new FreeResources(nodes, new BitSet()))
                .isPresent();
        return fitsIfJoined ? shortfall.notConnected() : shortfall.cannotBeLaidOut(requirements.mostNodes());
    }
}
