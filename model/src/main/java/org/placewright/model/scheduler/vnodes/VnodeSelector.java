package org.placewright.model.scheduler.vnodes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.nodes.NodeSelector;
import org.placewright.model.scheduler.nodes.Region;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.pbs.PlaceSpec;
import org.placewright.model.scheduler.pbs.Vnodes;

/**
 * Chooses one request's vnodes as PBS does. It tries the placement sets from the smallest, and among equals from the fullest. A job
 * waits for the sets whose totals hold it, and only one that fits none may span them. One that goes by {@link Buckets} spans them
 * as soon as none has room.
 */
public final class VnodeSelector implements NodeSelector {
    /**
     * Where a queue's jobs lie.
     *
     * @param sets those that a job is to lie within one of, smallest first; empty if it may lie anywhere
     */
    public record Pool(NodeSet nodes, Optional<List<Region>> sets, boolean maySpan) {}

    private final VnodeRequest request;
    private final Vnodes vnodes;
    private final VnodeOrder order;
    private final Pool pool;
    private final BitSet up;
    private final Optional<Buckets> buckets;
    private final List<Region> holding;

    /** Only the nodes that are up take jobs, though all count towards the totals. */
    public VnodeSelector(VnodeRequest request, PbsSite site, VnodeOrder order, Pool pool, BitSet up) {
        this.request = request;
        this.order = order;
        this.pool = pool;
        this.up = up;
        vnodes = site.vnodes();
        buckets =
                Optional.of(new Buckets(request, order, site.cluster().nodes())).filter(any -> request.byBuckets());
        holding = pool.sets().orElse(List.of()).stream()
                .filter(set -> buckets.map(own -> own.couldHold(set.nodes(), up))
                        .orElseGet(() -> request.isHeldByTotalsOf(set.nodes())))
                .toList();
    }

    /** Whether a chunk could lie on a vnode now, or be broken over it and the others of its host. */
    public static boolean hasRoom(Vnodes vnodes, ChunkNeed chunk, PlaceSpec place, int node, FreeResources resources) {
        return new HostWalk(new VnodeRequest(List.of(chunk), place, List.of(), false), vnodes, resources, chunk.nodes())
                .hasRoom(node);
    }

    /** The sets that the job waits for. */
    public List<Region> setsToWaitFor() {
        return buckets.isPresent() ? List.of() : holding;
    }

    @Override
    public Optional<Allocation> select(
            NodeRequirements requirements, FreeResources resources, BitSet offered, int mostSwitches) {
        Ledger present = new Ledger(resources);
        int[] all = order.sorted(pool.nodes(), present);
        if (!hasTotalsFree(all, present)) {
            return Optional.empty();
        }
        Function<int[], Optional<Ledger>> place = nodes -> buckets.isPresent()
                ? buckets.get().on(nodes, resources, offered)
                : new HostWalk(request, vnodes, resources, offered).on(nodes, order);
        boolean spans = pool.sets().isEmpty() || (holding.isEmpty() ? pool.maySpan() : buckets.isPresent());
        return inASet((buckets.isPresent() || requirements.cores() == 1) ? 0 : requirements.cores(), present, place)
                .or(() -> spans ? place.apply(all) : Optional.empty())
                .map(this::allocation);
    }

    private Optional<Ledger> inASet(long leastCores, Ledger present, Function<int[], Optional<Ledger>> place) {
        record Load(int[] nodes, long cores, long memory) {}
        for (int from = 0, to = 0; from < holding.size(); from = to) {
            List<Load> alike = new ArrayList<>();
            for (;
                    to < holding.size() && Region.SMALLEST_FIRST.compare(holding.get(from), holding.get(to)) == 0;
                    to++) {
                int[] nodes = order.sorted(holding.get(to).nodes(), present);
                long cores = free(nodes, present.resources(), ResourceKind.CORES);
                if (cores >= leastCores) {
                    alike.add(new Load(nodes, cores, free(nodes, present.resources(), ResourceKind.MEMORY)));
                }
            }
            alike.sort(Comparator.comparingLong(Load::cores)
                    .thenComparingLong(Load::memory)
                    .thenComparing((one, other) -> order.compare(one.nodes()[0], other.nodes()[0], present)));
            for (Load set : alike) {
                Optional<Ledger> placed = buckets.isPresent() || hasTotalsFree(set.nodes(), present)
                        ? place.apply(set.nodes())
                        : Optional.empty();
                if (placed.isPresent()) {
                    return placed;
                }
            }
        }
        return Optional.empty();
    }

    private long free(int[] nodes, FreeResources resources, ResourceKind kind) {
        long sum = 0;
        for (int node : nodes) {
            if (isFree(node, resources)) {
                sum += kind.equals(ResourceKind.CORES) ? resources.freeCores(node) : resources.knownFree(node, kind);
            }
        }
        return sum;
    }

    private boolean hasTotalsFree(int[] nodes, Ledger present) {
        return request.totals().stream()
                .allMatch(wanted -> wanted.isMetBy(
                        nodes, node -> isFree(node, present.resources()) ? present.left(node, wanted.stock()) : 0));
    }

    private boolean isFree(int node, FreeResources resources) {
        return up.get(node) && (resources.isIdle(node) || resources.freeCores(node) > 0);
    }

    private Allocation allocation(Ledger ledger) {
        return ledger.allocation(up, node -> vnodes.sharing(node).isExclusive(request.place()));
    }
}
