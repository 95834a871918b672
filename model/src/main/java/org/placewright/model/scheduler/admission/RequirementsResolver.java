package org.placewright.model.scheduler.admission;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.nodes.Allocator;
import org.placewright.model.scheduler.nodes.FittingUnits;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.nodes.PlacementWait;
import org.placewright.model.scheduler.nodes.Region;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Wiring;

/** Works out where a request may lie in a queue, and whether it fits there on the empty cluster. Answers are remembered. */
public final class RequirementsResolver {
    private static final int MAX_REMEMBERED = 16_384;

    private static final int FEW_NODES = 32;

    /**
     * The requirements on the parts that are in use now, and what it waits for if it does not fit on those. Its hops on the empty
     * cluster are known only where its queue waits for a good place.
     */
    record Fit(NodeRequirements requirements, Optional<Reason> repair, OptionalDouble bestHops) {
        Fit(NodeRequirements requirements, Optional<Reason> repair) {
            this(requirements, repair, OptionalDouble.empty());
        }
    }

    private record Kind(
            int queue,
            List<Chunk> chunks,
            Selection constraint,
            boolean wholeNodes,
            List<JobOption> options,
            Optional<Reservation> reservation) {}

    private final Cluster cluster;
    private final Fabric fabric;
    private final Allocator allocator;
    private final Connectivity usable;
    private final Connectivity designed;
    private final NodeGroupConstraints constraints;
    private final FreeResources empty;
    private final FreeResources repaired;
    private final NodeSet healthy;
    private final Map<Kind, Supplier<Fit>> known = new HashMap<>();
    private final Map<BitSet, BitSet> sharedNodeSets = new HashMap<>();

    public RequirementsResolver(
            Cluster cluster,
            Fabric fabric,
            Allocator allocator,
            FreeResources empty,
            Connectivity usable,
            Connectivity designed) {
        this.cluster = cluster;
        this.fabric = fabric;
        this.allocator = allocator;
        this.usable = usable;
        this.designed = designed;
        constraints = new NodeGroupConstraints(cluster);
        this.empty = empty;
        repaired = designed.cutOff().equals(usable.cutOff())
                ? empty
                : new FreeResources(cluster.nodes(), designed.cutOff());
        healthy = cluster.nodes().having(spec -> spec.condition().takesJobs());
    }

    /** Throws {@link UnsatisfiableRequest} if it would not fit even with everything repaired. */
    Fit of(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {
        if (known.size() > MAX_REMEMBERED) {
            known.clear();
            sharedNodeSets.clear();
        }
        List<JobOption> spatial = request.options().isEmpty()
                ? List.of()
                : request.options().stream().filter(JobOption::concernsNodes).toList();
        return known.computeIfAbsent(
                        new Kind(
                                queue.index(),
                                request.chunks(),
                                request.constraint(),
                                request.needsWholeNodes(),
                                spatial,
                                reservation),
                        kind -> {
                            try {
                                Fit fit = fit(request, queue, reservation);
                                return () -> fit;
                            } catch (UnsatisfiableRequest refusal) {
                                return () -> {
                                    throw refusal;
                                };
                            }
                        })
                .get();
    }

    private Fit fit(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {
        List<NodeFilter> filters = request.chunks().stream()
                .map(chunk -> NodeFilter.of(cluster, request, chunk, queue, reservation, repaired))
                .toList();
        Shortfall shortfall = new Shortfall(cluster, request, queue, filters, repaired);
        NodeSet required = shortfall.requireNamedNodes();
        shortfall.requireEnoughNodes();
        NodeGroupConstraints.Groups groups = constraints.of(request, queue, filters);
        NodeRequirements now = requirements(request, queue, filters, required, groups, healthy, usable);
        if (fits(now, empty)) {
            return queue.get(Settings.PLACE_WAIT).orElse(0) == 0
                    ? new Fit(now, Optional.empty())
                    : new Fit(
                            now,
                            Optional.empty(),
                            allocator.allocate(now, empty).stream()
                                    .mapToDouble(allocator::hops)
                                    .findFirst());
        }
        NodeRequirements repairedRequirements = requirements(
                request, queue, filters, required, groups, cluster.nodes().all(), designed);
        if (!fits(repairedRequirements, repaired)) {
            throw whyNever(repairedRequirements, groups, shortfall);
        }
        NodeSet suitable = NodeSet.of(repairedRequirements.nodes().stream());
        NodeSet unhealthy = suitable.filter(
                node -> !healthy.contains(node) || usable.cutOff().get(node));
        NodeSet blamed = unhealthy.intersects(required) ? unhealthy.and(required) : unhealthy;
        boolean needsRepair = blamed.isEmpty()
                || blamed.stream()
                        .anyMatch(node -> cluster.nodes().get(node).health() != Health.UP
                                || usable.cutOff().get(node));
        return new Fit(
                now,
                Optional.of(new Reason(
                        Reason.Code.UNAVAILABLE,
                        (needsRepair ? "it waits for a repair: " : "it waits for nodes: ")
                                + FaultDescription.of(cluster, blamed, Health.values()),
                        cluster.nodes().names(blamed))));
    }

    private NodeRequirements requirements(
            Request request,
            ResolvedQueue queue,
            List<NodeFilter> filters,
            NodeSet required,
            NodeGroupConstraints.Groups groups,
            NodeSet among,
            Connectivity connectivity) {

        int mostNodes = queue.get(Settings.MAX_NODES).orElse(Packing.ANY);
        List<NodeRequirements.ChunkNodes> chunks = new ArrayList<>();
        for (int i = 0; i < filters.size(); i++) {
            Chunk chunk = request.chunks().get(i);
            chunks.add(new NodeRequirements.ChunkNodes(
                    filters.size() == 1
                            ? within(
                                    chunk,
                                    Math.max(
                                            required.size(),
                                            queue.get(Settings.MIN_NODES).orElse(1)),
                                    mostNodes)
                            : chunk,
                    shared(filters.get(i).left().and(among))));
        }
        return new NodeRequirements(
                chunks,
                request.needsWholeNodes() || queue.givesWholeNodes(),
                queue.placement(),
                mostNodes,
                shared(NodeSet.union(filters.stream().map(NodeFilter::left)).and(among)),
                required.toBitSet(),
                constraints.cut(groups.required(), connectivity),
                constraints.preferredWithin(groups, connectivity),
                cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty()
                        ? 0
                        : request.option(JobOption.Segments.class)
                                .map(JobOption.Segments::nodes)
                                .orElse(0));
    }

    /** A chunk whose number of nodes is open is held to what the queue, and its list of nodes, allow. */
    private static Chunk within(Chunk chunk, int least, int most) {
        Packing packing = chunk.packing();
        if (chunk.isElastic()) {
            Chunk raised = chunk.resized(Math.min(packing.mostNodes(), Math.max(chunk.count(), least)));
            return raised.packed(raised.packing()
                    .onNodes(1, Math.max(raised.count(), Math.min(packing.mostNodes(), most))));
        }
        return least <= chunk.leastNodes() && most >= packing.mostNodes()
                ? chunk
                : chunk.packed(
                        packing.onNodes(Math.max(packing.leastNodes(), least), Math.min(packing.mostNodes(), most)));
    }

    private BitSet shared(NodeSet nodes) {
        return sharedNodeSets.computeIfAbsent(nodes.toBitSet(), same -> same);
    }

    private boolean fits(NodeRequirements requirements, FreeResources resources) {
        if (requirements.isCountable()) {
            return FittingUnits.suffice(requirements, resources, fabric);
        }
        // Most jobs fit on the first few of their nodes, and choosing among those costs far less than among thousands.
        int few = FEW_NODES
                + requirements.chunks().stream()
                        .mapToInt(chunk -> chunk.chunk().leastNodes())
                        .sum();
        BitSet others = (BitSet) requirements.nodes().clone();
        requirements.nodes().stream().limit(few).forEach(others::clear);
        others.andNot(requirements.required());
        return (others.cardinality() > few
                        && allocator
                                .allocate(requirements, PlacementWait.NONE, resources, others)
                                .isPresent())
                || allocator.allocate(requirements, resources).isPresent();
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
                .allocate(requirements.within(List.of()), new FreeResources(cluster.nodes(), new BitSet()))
                .isPresent();
        return fitsIfJoined ? shortfall.notConnected() : shortfall.cannotBeLaidOut(requirements.mostNodes());
    }
}
