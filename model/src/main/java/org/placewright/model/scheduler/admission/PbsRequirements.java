package org.placewright.model.scheduler.admission;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Hosts;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.nodes.Allocator;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.nodes.Region;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.pbs.PlaceSpec;
import org.placewright.model.scheduler.pbs.ResourceDefinition;
import org.placewright.model.scheduler.pbs.ResourceList;
import org.placewright.model.scheduler.pbs.SelectChunk;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.scheduler.vnodes.ChunkNeed;
import org.placewright.model.scheduler.vnodes.VnodeOrder;
import org.placewright.model.scheduler.vnodes.VnodeRequest;
import org.placewright.model.scheduler.vnodes.VnodeSelector;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** Works out where PBS may place a request in a queue, and whether it does so on the empty cluster. Answers are remembered. */
public final class PbsRequirements {
    private static final int MAX_REMEMBERED = 20_000;

    private record Kind(
            int queue,
            List<SelectChunk> chunks,
            List<SelectChunk> stated,
            PlaceSpec place,
            List<Double> totals,
            List<Selection> constraints,
            Optional<Reservation> reservation) {}

    private final PbsSite site;
    private final Cluster cluster;
    private final Allocator allocator;
    private final FreeResources empty;
    private final Connectivity usable;
    private final NodeGroupConstraints groups;
    private final VnodeOrder order;
    private final BitSet healthy;
    private final BitSet healthyAndJoined;
    private final BitSet all;
    private final Map<Integer, NodeSet> pools = new HashMap<>();
    private final Map<Kind, Supplier<RequirementsResolver.Fit>> known = new HashMap<>();

    public PbsRequirements(
            PbsSite site, Allocator allocator, FreeResources empty, Connectivity usable, Connectivity designed) {
        this.site = site;
        this.allocator = allocator;
        this.empty = empty;
        this.usable = usable;
        cluster = site.cluster();
        groups = new NodeGroupConstraints(cluster);
        order = new VnodeOrder(site);
        NodeSet up = cluster.nodes().having(spec -> spec.condition().takesJobs());
        healthy = up.toBitSet();
        // PBS does not know the cabling, so only an outage of the fabric keeps its nodes apart.
        healthyAndJoined = up.minus(NodeSet.of(usable.cutOff()).minus(NodeSet.of(designed.cutOff())))
                .toBitSet();
        all = cluster.nodes().all().toBitSet();
    }

    /** Throws {@link UnsatisfiableRequest} if it would not fit even with everything repaired. */
    RequirementsResolver.Fit fit(
            Request request,
            ResolvedQueue queue,
            Optional<Reservation> reservation,
            Function<NodeRequirements, Reason> repair) {
        if (known.size() > MAX_REMEMBERED) {
            known.clear();
        }
        ResourceList resources = site.resources(request, queue.definition().name());
        PlaceSpec place = placeOf(request, queue, resources);
        Kind kind = new Kind(
                queue.index(),
                resources.chunks(),
                resources.stated(),
                place,
                resources.values().values().stream()
                        .filter(value -> value.definition().isOfHosts())
                        .map(ResourceList.Value::amount)
                        .toList(),
                request.constraints().toList(),
                reservation);
        return known.computeIfAbsent(kind, any -> {
                    try {
                        RequirementsResolver.Fit fit =
                                new Attempt(chunksOf(request, queue, reservation), resources, place).fit(repair);
                        return () -> fit;
                    } catch (UnsatisfiableRequest refusal) {
                        return () -> {
                            throw refusal;
                        };
                    }
                })
                .get();
    }

    List<Admission.Suitable> suitable(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {
        ResourceList resources = site.resources(request, queue.definition().name());
        PlaceSpec place = placeOf(request, queue, resources);
        return chunksOf(request, queue, reservation).all(resources).stream()
                .map(part -> new Admission.Suitable(
                        part.filter(),
                        place.isExclusive(),
                        node -> healthyAndJoined.get(node) || SelectChunk.total(resources.chunks()) == 1,
                        (node, free) -> VnodeSelector.hasRoom(site.vnodes(), part.need(), place, node, free) ? 1 : 0))
                .toList();
    }

    private static PlaceSpec placeOf(Request request, ResolvedQueue queue, ResourceList resources) {
        if (request.option(JobOption.Qsub.class).isPresent()) {
            return resources.place();
        }
        return (queue.givesWholeNodes() ? resources.place().with(PlaceSpec.Use.EXCL) : resources.place())
                .inGroup(request.option(JobOption.InGroup.class)
                        .map(JobOption.InGroup::key)
                        .orElse(""));
    }

    private PbsChunks chunksOf(Request request, ResolvedQueue queue, Optional<Reservation> reservation) {
        return new PbsChunks(
                site,
                request,
                queue,
                reservation,
                pools.computeIfAbsent(
                        queue.index(),
                        any -> site.vnodes().poolOf(queue.definition().name()).or(queue.nodes())));
    }

    /** One request in one queue. */
    private final class Attempt {
        private final PbsChunks chunks;
        private final ResourceList resources;
        private final List<PbsChunks.Part> parts;
        private final VnodeRequest wanted;
        private final VnodeSelector.Pool pool;

        Attempt(PbsChunks chunks, ResourceList resources, PlaceSpec place) {
            this.chunks = chunks;
            this.resources = resources;
            parts = chunks.all(resources);
            wanted = new VnodeRequest(
                    parts.stream().map(PbsChunks.Part::need).toList(),
                    place,
                    chunks.totals(resources, ResourceDefinition::isUsedUpOnTheServer),
                    site.goesByBuckets(place, resources.chunks()));
            ResolvedQueue queue = chunks.queue();
            Request request = chunks.request();
            pool = new VnodeSelector.Pool(
                    chunks.pool(),
                    groups.allSets(
                                    place.group().isEmpty()
                                            ? request.without(JobOption.InGroup.class)
                                            : request.with(new JobOption.InGroup(place.group())),
                                    new ResolvedQueue(queue.index(), queue.definition(), chunks.pool(), List.of()))
                            .map(sets ->
                                    sets.stream().sorted(Region.SMALLEST_FIRST).toList()),
                    queue.get(Settings.SPAN_SETS));
        }

        RequirementsResolver.Fit fit(Function<NodeRequirements, Reason> repair) {
            Shortfall shortfall = new Shortfall(cluster, chunks.request(), withNodes(), List.of(), empty);
            parts.forEach(part -> shortfall.requireNodes(part.filter(), part.size(), 1));
            NodeRequirements now = requirements(pool, wanted.chunkCount() == 1 ? healthy : healthyAndJoined)
                    .within(cluster.outages().isEmpty() ? List.of() : groups.cut(List.of(), usable));
            if (fits(now)) {
                return new RequirementsResolver.Fit(now, Optional.empty());
            }
            NodeRequirements whenRepaired = requirements(pool, all);
            if (!fits(whenRepaired)) {
                throw whyNever();
            }
            return new RequirementsResolver.Fit(now, Optional.of(repair.apply(whenRepaired)));
        }

        /** With all that the job's chunks can reach. */
        private ResolvedQueue withNodes() {
            ResolvedQueue queue = chunks.queue();
            return new ResolvedQueue(
                    queue.index(), queue.definition(), queue.nodes().or(suitable()), List.of());
        }

        private NodeSet suitable() {
            return NodeSet.union(wanted.chunks().stream().map(chunk -> NodeSet.of(chunk.nodes())));
        }

        private NodeRequirements requirements(VnodeSelector.Pool where, BitSet up) {
            BitSet nodes = suitable().toBitSet();
            nodes.and(up);
            return new NodeRequirements(
                    List.of(new NodeRequirements.ChunkNodes(
                            Chunk.cores((int) Math.max(1, Math.min(Integer.MAX_VALUE, resources.amount("ncpus")))),
                            nodes)),
                    false,
                    Placement.SETS,
                    Packing.ANY,
                    nodes,
                    new BitSet(),
                    List.of(),
                    List.of(),
                    0,
                    List.of(),
                    Optional.of(new VnodeSelector(wanted, site, order, where, up)));
        }

        private boolean fits(NodeRequirements requirements) {
            return allocator.allocate(requirements, empty).isPresent();
        }

        private UnsatisfiableRequest whyNever() {
            if (pool.sets().isPresent()
                    && fits(requirements(new VnodeSelector.Pool(pool.nodes(), Optional.empty(), true), all))) {
                List<String> awaited = new VnodeSelector(wanted, site, order, pool, all)
                        .setsToWaitFor().stream().map(Region::name).toList();
                return new UnsatisfiableRequest(
                        Reason.Code.NO_GROUP_FITS,
                        awaited.isEmpty()
                                ? "it does not fit in the largest placement set, and may not span sets"
                                : "it waits for ever for a placement set whose totals hold it and whose nodes do not: "
                                        + Words.some(awaited, 4));
            }
            return new UnsatisfiableRequest(new Reason(
                    Reason.Code.TOO_FEW_NODES, shortage(), cluster.nodes().names(suitable())));
        }

        private String shortage() {
            String where = cluster.queues().isEmpty()
                    ? "the cluster"
                    : chunks.queue().definition().label();
            NodeSet large =
                    NodeSet.union(parts.stream().map(part -> part.filter().left()));
            Hosts hosts = site.vnodes().hosts();
            boolean countsHosts = wanted.place().arrangement() == PlaceSpec.Arrangement.SCATTER && hosts.hasVnodes();
            long places = countsHosts ? hosts.count(large) : large.size();
            if (wanted.place().scatters() && places < wanted.chunkCount()) {
                return where + " has room for only " + Words.count(places, countsHosts ? "such host" : "such node")
                        + ", not " + Words.number(wanted.chunkCount());
            }
            int[] nodes = suitable().toArray();
            for (ChunkNeed.Wanted total : chunks.totals(
                    resources,
                    resource -> resource.isUsedUpOnTheServer()
                            || (resource.isUsedUp()
                                    && resources.chunks().stream()
                                            .anyMatch(chunk -> chunk.resources().containsKey(resource.name()))))) {
                ResourceDefinition resource = total.stock().definition();
                if (!total.isMetBy(nodes, node -> total.stock().totals()[node])) {
                    return "the suitable nodes of " + where + " together have less than its " + resource.name() + "="
                            + resources.get(resource.name()).orElseThrow();
                }
            }
            return "PBS finds no place in " + where + " for select=" + SelectChunk.text(resources.chunks())
                    + " with place=" + wanted.place();
        }
    }
}
