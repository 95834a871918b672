package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Health;
import org.placewright.model.cluster.Limits;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Selection;
import org.placewright.model.cluster.Wiring;
import org.placewright.model.cluster.Words;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.Wish;

/** Works out where a request may lie in a queue, and whether it fits there on the empty cluster. Answers are remembered. */
final class Footprints {
    private static final int MAX_REMEMBERED = 4096;

    /**
     * The footprint on the parts that are in use now, and what it waits for if it does not fit on those. Its hops on the empty
     * cluster are known only where its queue waits for a good place.
     */
    record Fit(Footprint footprint, Optional<Reason> repair, OptionalDouble bestHops) {
        Fit(Footprint footprint, Optional<Reason> repair) {
            this(footprint, repair, OptionalDouble.empty());
        }
    }

    private record Kind(
            int lane,
            List<Chunk> chunks,
            Selection constraint,
            boolean wholeNodes,
            List<Wish> wishes,
            Optional<Window> window) {}

    private final Cluster cluster;
    private final Fabric fabric;
    private final Allocator allocator;
    private final Connectivity usable;
    private final Connectivity designed;
    private final Confinement confinement;
    private final Pool empty;
    private final Pool repaired;
    private final NodeSet healthy;
    private final Map<Kind, Supplier<Fit>> known = new HashMap<>();
    private final Map<BitSet, BitSet> sharedNodeSets = new HashMap<>();

    Footprints(
            Cluster cluster,
            Fabric fabric,
            Allocator allocator,
            Pool empty,
            Connectivity usable,
            Connectivity designed) {
        this.cluster = cluster;
        this.fabric = fabric;
        this.allocator = allocator;
        this.usable = usable;
        this.designed = designed;
        confinement = new Confinement(cluster);
        this.empty = empty;
        repaired = designed.cutOff().equals(usable.cutOff()) ? empty : new Pool(cluster.nodes(), designed.cutOff());
        healthy = cluster.nodes().having(spec -> spec.condition().health().takesJobs());
    }

    /** Throws {@link Never} if it would not fit even with everything repaired. */
    Fit of(Request request, Lane lane, Optional<Window> window) {
        if (known.size() > MAX_REMEMBERED) {
            known.clear();
            sharedNodeSets.clear();
        }
        List<Wish> spatial = request.wishes().isEmpty()
                ? List.of()
                : request.wishes().stream()
                        .filter(wish -> !(wish instanceof Wish.After || wish instanceof Wish.Delay))
                        .toList();
        return known.computeIfAbsent(
                        new Kind(
                                lane.index(),
                                request.chunks(),
                                request.constraint(),
                                request.needsWholeNodes(),
                                spatial,
                                window),
                        kind -> {
                            try {
                                Fit fit = fit(request, lane, window);
                                return () -> fit;
                            } catch (Never never) {
                                return () -> {
                                    throw never;
                                };
                            }
                        })
                .get();
    }

    private Fit fit(Request request, Lane lane, Optional<Window> window) {
        List<Funnel> funnels = request.chunks().stream()
                .map(chunk -> Funnel.of(cluster, request, chunk, lane, window, repaired))
                .toList();
        Shortfall shortfall = new Shortfall(cluster, request, lane, funnels, repaired);
        NodeSet required = shortfall.requireNamedNodes();
        shortfall.requireEnoughNodes();
        Confinement.Groups groups = confinement.of(request, lane, funnels);
        Footprint now = footprint(request, lane, funnels, required, groups, healthy, usable);
        if (fits(now, empty)) {
            return lane.scheduling().placeWaitSeconds().orElse(0) == 0
                    ? new Fit(now, Optional.empty())
                    : new Fit(
                            now,
                            Optional.empty(),
                            allocator.fit(now, empty, new BitSet(), Packing.ANY).stream()
                                    .mapToDouble(allocator::hops)
                                    .findFirst());
        }
        Footprint mended = footprint(
                request, lane, funnels, required, groups, cluster.nodes().all(), designed);
        if (!fits(mended, repaired)) {
            throw whyNever(mended, groups, shortfall);
        }
        NodeSet suitable = NodeSet.of(mended.nodes().stream());
        NodeSet unwell = suitable.filter(
                node -> !healthy.contains(node) || usable.cutOff().get(node));
        NodeSet blamed = unwell.intersects(required) ? unwell.and(required) : unwell;
        return new Fit(
                now,
                Optional.of(new Reason(
                        Reason.Code.UNAVAILABLE,
                        "it waits for a repair: "
                                + Trouble.of(cluster, blamed, Health.DOWN, Health.DRAINED, Health.NO_FABRIC),
                        cluster.nodes().names(blamed))));
    }

    private Footprint footprint(
            Request request,
            Lane lane,
            List<Funnel> funnels,
            NodeSet required,
            Confinement.Groups groups,
            NodeSet among,
            Connectivity connectivity) {
        Limits limits = lane.queue().limits();
        int mostNodes = limits.of(Limits.Count.MAX_NODES).orElse(Packing.ANY);
        List<Footprint.Need> needs = new ArrayList<>();
        for (int i = 0; i < funnels.size(); i++) {
            Chunk chunk = request.chunks().get(i);
            needs.add(new Footprint.Need(
                    funnels.size() == 1
                            ? within(
                                    chunk,
                                    Math.max(
                                            required.size(),
                                            limits.of(Limits.Count.MIN_NODES).orElse(1)),
                                    mostNodes)
                            : chunk,
                    shared(funnels.get(i).left().and(among))));
        }
        return new Footprint(
                needs,
                request.needsWholeNodes() || lane.scheduling().givesWholeNodes(),
                lane.scheduling().effectivePlacement(),
                mostNodes,
                shared(NodeSet.union(funnels.stream().map(Funnel::left)).and(among)),
                required.toBitSet(),
                confinement.cut(groups.required(), connectivity),
                confinement.preferredWithin(groups, connectivity),
                cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty()
                        ? 0
                        : request.wish(Wish.Segments.class)
                                .map(Wish.Segments::nodes)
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

    private boolean fits(Footprint footprint, Pool pool) {
        return footprint.isCountable()
                ? Capacity.of(footprint, pool, fabric).suffices()
                : allocator.fit(footprint, pool, new BitSet(), Packing.ANY).isPresent();
    }

    private Never whyNever(Footprint footprint, Confinement.Groups groups, Shortfall shortfall) {
        Footprint anywhere = footprint.within(confinement.cut(List.of(), designed));
        if (!groups.required().isEmpty() && fits(anywhere, repaired)) {
            return new Never(
                    Reason.Code.NO_GROUP_FITS,
                    "it must lie within one " + groups.kind() + ", and none has room for it"
                            + groups.required().stream()
                                    .max(Region.SMALLEST_FIRST)
                                    .map(largest -> "; the largest, " + largest.name() + ", has "
                                            + Words.count(largest.nodes().size(), "node"))
                                    .orElse(""));
        }
        if (footprint.segment() > 0) {
            return new Never(
                    Reason.Code.NO_GROUP_FITS,
                    "the blocks do not hold enough segments of " + Words.count(footprint.segment(), "suitable node"));
        }
        Cluster flat = cluster.withWiring(Wiring.NONE);
        boolean fitsIfJoined = new Allocator(flat, Fabric.of(flat))
                .fit(footprint.within(List.of()), new Pool(cluster.nodes(), new BitSet()), new BitSet(), Packing.ANY)
                .isPresent();
        return fitsIfJoined ? shortfall.notConnected() : shortfall.cannotBeLaidOut(footprint.mostNodes());
    }
}
