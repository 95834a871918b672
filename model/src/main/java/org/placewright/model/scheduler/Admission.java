package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.Limits;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Selection;
import org.placewright.model.cluster.Selector;
import org.placewright.model.cluster.Words;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.placement.Offer;
import org.placewright.model.placement.Placer;

/** Decides whether a request could run on the empty cluster with everything repaired, and says why not. */
final class Admission {
    private static final int MAX_REMEMBERED = 4096;

    sealed interface Verdict {}

    record Possible(Demand demand) implements Verdict {}

    record Never(String reason) implements Verdict {}

    private record Kind(String queue, Selection constraint, Chunk chunk, boolean wholeNodes) {}

    private record Fit(BitSet healthy, boolean needsRepair, String whyNever) {}

    private final Cluster cluster;
    private final Fabric fabric;
    private final List<Lane> lanes;
    private final Pool empty;
    private final Placer compact;
    private final Map<Kind, Fit> fits = new HashMap<>();
    private final Map<BitSet, BitSet> sharedNodeSets = new HashMap<>();

    Admission(Cluster cluster, Fabric fabric, List<Lane> lanes, Placer compact) {
        this.cluster = cluster;
        this.fabric = fabric;
        this.lanes = lanes;
        this.compact = compact;
        empty = new Pool(cluster.nodes());
    }

    Verdict judge(Request request) {
        try {
            Lane lane = laneOf(request);
            long limit = checkLimits(request, lane.queue());
            boolean whole = request.wholeNodes() || lane.scheduling().wholeNodes();
            if (fits.size() > MAX_REMEMBERED) {
                fits.clear();
                sharedNodeSets.clear();
            }
            Fit fit = fits.computeIfAbsent(
                    new Kind(lane.queue().name(), request.constraint(), request.chunk(), whole),
                    kind -> fit(kind, lane));
            return fit.whyNever().isEmpty()
                    ? new Possible(new Demand(lane, request.chunk(), whole, fit.healthy(), limit, fit.needsRepair()))
                    : new Never(fit.whyNever());
        } catch (Refusal refusal) {
            return new Never(refusal.reason());
        }
    }

    private Lane laneOf(Request request) {
        Queue queue = request.queue().isEmpty()
                ? cluster.defaultQueue()
                        .orElseThrow(() -> new Refusal(
                                "the cluster has no default queue; name one of " + queueNames(lane -> true)))
                : cluster.requireQueue(request.queue());
        for (Lane lane : lanes) {
            if (lane.queue().name().equals(queue.name())) {
                return lane;
            }
        }
        throw new IllegalStateException("no lane for " + queue.label());
    }

    private long checkLimits(Request request, Queue queue) {
        Limits limits = queue.limits();
        Chunk chunk = request.chunk();
        long longest = limits.maxSeconds().orElse(Run.FOREVER);
        long limit = request.limitSeconds()
                .orElse(Math.min(longest, limits.defaultSeconds().orElse(longest)));
        if (limit > longest) {
            throw new Refusal(queue.label() + " allows at most " + Durations.format(longest) + ", not "
                    + Durations.format(limit));
        }
        if (chunk.unit() == Chunk.Unit.NODE
                && chunk.count() > limits.of(Limits.Count.MAX_NODES).orElse(Integer.MAX_VALUE)) {
            throw new Refusal(queue.label() + " allows a job at most "
                    + Words.count(limits.of(Limits.Count.MAX_NODES).orElse(0), "node"));
        }
        if (limits.of(Limits.Count.MAX_GPUS).isPresent()
                && (long) chunk.count() * chunk.each().gpus()
                        > limits.of(Limits.Count.MAX_GPUS).getAsInt()) {
            String others = queueNames(lane ->
                    lane.queue().limits().handsOutGpus() && cluster.nodes().gpus(lane.nodes()) > 0);
            throw new Refusal(
                    limits.handsOutGpus()
                            ? queue.label() + " allows a job at most "
                                    + Words.count(
                                            limits.of(Limits.Count.MAX_GPUS).getAsInt(), "GPU")
                            : queue.label() + " hands out no GPUs"
                                    + (others.isEmpty() ? "" : "; these queues do: " + others));
        }
        return limit;
    }

    private Fit fit(Kind kind, Lane lane) {
        Chunk chunk = kind.chunk();
        NodeSet matching = lane.nodes().and(Selector.strict(cluster).select(kind.constraint()));
        NodeSet suitable = matching.filter(node -> empty.units(node, chunk, false) > 0);
        BitSet healthy = sharedNodeSets.computeIfAbsent(
                suitable.filter(node -> cluster.nodes().get(node).health().takesJobs())
                        .toBitSet(),
                nodes -> nodes);
        Demand demand = new Demand(lane, chunk, kind.wholeNodes(), healthy, Run.FOREVER, false);
        if (fits(demand, empty.cutOff())) {
            return new Fit(healthy, false, "");
        }
        Demand repaired = new Demand(lane, chunk, kind.wholeNodes(), suitable.toBitSet(), Run.FOREVER, false);
        return new Fit(healthy, true, fits(repaired, new BitSet()) ? "" : whyNever(kind, repaired, matching, suitable));
    }

    private boolean fits(Demand demand, BitSet cutOff) {
        if (!demand.mayExceedNodeLimit()) {
            return capacity(demand, cutOff).suffices();
        }
        Offer offer = empty.offer(demand);
        return compact.place(new Offer(offer.nodes(), cutOff, offer.units(), offer.room()))
                .filter(nodes -> nodes.length <= demand.maxNodes())
                .isPresent();
    }

    private Capacity capacity(Demand demand, BitSet cutOff) {
        Capacity capacity = new Capacity(fabric, cutOff, demand.chunk().count());
        demand.nodes().stream().forEach(node -> capacity.count(node, empty.units(node, demand.chunk(), false), 1));
        return capacity;
    }

    private String whyNever(Kind kind, Demand demand, NodeSet matching, NodeSet suitable) {
        String queue = demand.lane().queue().label();
        Chunk chunk = kind.chunk();
        String with = kind.constraint() instanceof Selection.All ? "" : " with " + kind.constraint();
        if (demand.lane().nodes().isEmpty()) {
            return queue + " has no nodes";
        }
        if (matching.isEmpty()) {
            return queue + " has no node" + with;
        }
        if (suitable.isEmpty()) {
            return "no node" + with + " in " + queue + " has " + chunk.each();
        }
        String unit = Words.of(chunk.unit());
        long all = suitable.stream()
                .mapToLong(node -> empty.units(node, chunk, false))
                .sum();
        if (all < chunk.count()) {
            return queue + " has room for only " + Words.count(all, "such " + unit) + with + ", not "
                    + Words.number(chunk.count());
        }
        Capacity capacity = capacity(demand, new BitSet());
        return capacity.suffices()
                ? "it would need more than the " + Words.count(demand.maxNodes(), "node") + " that " + queue
                        + " allows a job"
                : "the suitable nodes of " + queue
                        + " are not connected to each other; one fabric has room for at most "
                        + Words.count(Math.max(1, capacity.largestIsland()), unit);
    }

    private String queueNames(Predicate<Lane> test) {
        return Words.some(
                lanes.stream().filter(test).map(lane -> lane.queue().name()).toList(), 8);
    }
}
