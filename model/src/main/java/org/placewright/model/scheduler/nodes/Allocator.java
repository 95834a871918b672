package org.placewright.model.scheduler.nodes;

import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Packing;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.Placement;

/** Finds resources for a request: it chooses the placement set or block, and leaves the nodes within that to the queue's {@link NodeSelector}. */
public final class Allocator {
    private record Load(Region region, long freeCores, long freeMemoryMiB) {
        static Load of(Region region, FreeResources resources) {
            long cores = 0;
            long memory = 0;
            for (int node : region.nodes().toArray()) {
                cores += resources.freeCores(node);
                memory += resources.knownFree(node, ResourceKind.MEMORY);
            }
            return new Load(region, cores, memory);
        }
    }

    private final Cluster cluster;
    private final Fabric fabric;
    private final NodeSelector.Factory factory;
    private final Map<Placement, NodeSelector> selectors = new EnumMap<>(Placement.class);

    public Allocator(Cluster cluster, Fabric fabric, NodeSelector.Factory factory) {
        this.cluster = cluster;
        this.fabric = fabric;
        this.factory = factory;
    }

    /** With the same selectors, for a cluster that is cabled otherwise. */
    public Allocator on(Cluster other) {
        return new Allocator(other, Fabric.of(other), factory);
    }

    public Fabric fabric() {
        return fabric;
    }

    /** Only a place that the job accepts while it waits for a good one. */
    public Optional<Allocation> allocate(
            NodeRequirements requirements, PlacementWait wait, FreeResources resources, BitSet avoided) {
        return fit(requirements, resources, avoided, wait.mostSwitches())
                .filter(allocation -> Double.isInfinite(wait.mostHops()) || hops(allocation) <= wait.mostHops());
    }

    public Optional<Allocation> allocate(NodeRequirements requirements, FreeResources resources) {
        return fit(requirements, resources, new BitSet(), Packing.ANY);
    }

    public Capacity capacity(NodeRequirements requirements) {
        return selectorFor(requirements).capacity(requirements);
    }

    public long heaviestWeight(NodeRequirements requirements, Allocation allocation) {
        return IntStream.of(allocation.nodes())
                .mapToLong(selectorFor(requirements)::weight)
                .max()
                .orElse(0);
    }

    private NodeSelector selectorFor(NodeRequirements requirements) {
        if (requirements.selector().isPresent()) {
            return requirements.selector().get();
        }
        return selectors.computeIfAbsent(requirements.placement(), placement -> factory.of(placement, cluster, fabric));
    }

    /** It is 0 for nodes that the fabric does not join, which Slurm may hand out where it has no topology. */
    public double hops(Allocation allocation) {
        return fabric.meanHops(allocation.working()).orElse(0);
    }

    private Optional<Allocation> fit(
            NodeRequirements requirements, FreeResources resources, BitSet avoided, int mostSwitches) {
        if (requirements.cores() > resources.freeCores()) {
            return Optional.empty();
        }
        BitSet offered = (BitSet) requirements.nodes().clone();
        offered.andNot(avoided);
        NodeSelector selector = selectorFor(requirements);
        Function<BitSet, Optional<Allocation>> within =
                nodes -> selector.select(requirements, resources, nodes, mostSwitches);
        Optional<Allocation> preferred = inOneOf(requirements.preferred(), requirements, resources, offered, within);
        if (preferred.isPresent()) {
            return preferred;
        }
        return requirements.regions().isEmpty()
                ? within.apply(offered)
                : inOneOf(requirements.regions(), requirements, resources, offered, within);
    }

    /** The smallest region first, and among equals the fullest. */
    private static Optional<Allocation> inOneOf(
            List<Region> regions,
            NodeRequirements requirements,
            FreeResources resources,
            BitSet offered,
            Function<BitSet, Optional<Allocation>> within) {
        int from = 0;
        while (from < regions.size()) {
            int to = from + 1;
            while (to < regions.size() && Region.SMALLEST_FIRST.compare(regions.get(from), regions.get(to)) == 0) {
                to++;
            }
            List<Load> loads = regions.subList(from, to).stream()
                    .filter(region -> region.cores() >= requirements.cores())
                    .map(region -> Load.of(region, resources))
                    .filter(load -> load.freeCores() >= requirements.cores())
                    .sorted(Comparator.comparingLong(Load::freeCores).thenComparingLong(Load::freeMemoryMiB))
                    .toList();
            for (Load load : loads) {
                Optional<Allocation> allocation =
                        within.apply(both(offered, load.region().nodes().toBitSet()));
                if (allocation.isPresent()) {
                    return allocation;
                }
            }
            from = to;
        }
        return Optional.empty();
    }

    static BitSet both(BitSet one, BitSet other) {
        BitSet common = (BitSet) one.clone();
        common.and(other);
        return common;
    }
}
