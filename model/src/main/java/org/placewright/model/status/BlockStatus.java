package org.placewright.model.status;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeSet;
import org.placewright.model.placement.BlockRule;
import org.placewright.model.scheduler.slurm.Topologies;
import org.placewright.model.scheduler.slurm.Topology;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.text.Words;

/**
 * What Slurm's block rule leaves of the idle nodes. The jobs are of whole nodes, and whether one may pass those that wait is another matter.
 *
 * @param isInForce whether any queue is placed by these blocks
 * @param isKnown false if a reading did not say which nodes are idle, and the figures mean nothing
 * @param inSegments the largest job for each of some sizes of a segment
 */
public record BlockStatus(
        List<BlockStatus.Block> blocks,
        List<Integer> sizes,
        boolean isInForce,
        boolean isKnown,
        int free,
        int largestJob,
        SortedMap<Integer, Integer> inSegments) {
    /** The largest job is that within this block alone. */
    public record Block(
            String name,
            NodeSet nodes,
            int free,
            int outOfUse,
            int largestJob,
            int largestSegment,
            Optional<Repair> repair) {}

    /**
     * The one node that keeps a block from being whole.
     *
     * @param isAtOnce whether no job is in the way either
     * @param largestJob over all blocks, once it is repaired
     */
    public record Repair(String node, boolean isAtOnce, int largestJob) {
        @Override
        public String toString() {
            return isAtOnce
                    ? node + " frees it, for a job of " + Words.count(largestJob, "node")
                    : node + " makes it whole once its jobs end";
        }
    }

    /** Empty for a cluster without blocks. */
    public static Optional<BlockStatus> of(Cluster cluster, Fabric fabric, EngineState state) {
        Topologies topologies = new Topologies(cluster, fabric);
        if (!(topologies.drawnBlocks() instanceof Topology.Blocks drawn)) {
            return Optional.empty();
        }
        BlockRule rule = drawn.rule();
        int base = rule.sizes().get(0);
        Availability availability = Availability.of(cluster.nodes(), state);
        NodeSet all = NodeSet.union(rule.blocks().stream());
        // A node that is cut off from the fabric joins no job on several nodes.
        NodeSet cutOff = NodeSet.of(Connectivity.usable(cluster, fabric).cutOff());
        NodeSet idle =
                availability.usable(all).minus(availability.usage().busy()).minus(cutOff);
        NodeSet outOfUse =
                cluster.nodes().having(spec -> !spec.condition().takesJobs()).or(cutOff);
        List<Block> blocks = topologies.blockSets().stream()
                .map(set -> {
                    NodeSet nodes = cluster.members(set);
                    NodeSet free = idle.and(nodes);
                    NodeSet out = outOfUse.and(nodes);
                    NodeSet emptyOut = out.minus(availability.usage().busy());
                    Optional<Repair> repair = Optional.of(emptyOut.isEmpty() ? out : emptyOut)
                            .filter(some -> !some.isEmpty() && nodes.size() - out.size() == base - 1)
                            .map(NodeSet::first)
                            .map(node -> new Repair(
                                    cluster.nodes().get(node).name(),
                                    free.size() == base - 1 && !emptyOut.isEmpty(),
                                    rule.largestJob(idle.or(NodeSet.of(node)), Integer.MAX_VALUE)));
                    return new Block(
                            set.name(),
                            nodes,
                            free.size(),
                            out.size(),
                            new BlockRule(List.of(nodes), rule.sizes()).largestJob(free, Integer.MAX_VALUE),
                            Math.min(free.size(), base),
                            repair);
                })
                .toList();
        SortedMap<Integer, Integer> inSegments = new TreeMap<>(Comparator.reverseOrder());
        IntStream.rangeClosed(2, base)
                .filter(size -> base % size == 0 || Integer.bitCount(size) == 1)
                .forEach(size -> inSegments.put(size, rule.largestJobInSegments(idle, size)));
        return Optional.of(new BlockStatus(
                blocks,
                rule.sizes(),
                topologies.placedByDrawnBlocks().findAny().isPresent(),
                !idle.intersects(availability.usage().unknown()),
                idle.size(),
                rule.largestJob(idle, Integer.MAX_VALUE),
                inSegments));
    }

    /** In sentences. */
    public String summary() {
        String segments = Words.some(
                inSegments.entrySet().stream()
                        .filter(size -> size.getValue() != largestJob)
                        .map(size -> Words.number(size.getValue()) + " with --segment=" + size.getKey())
                        .toList(),
                4);
        return "The block sizes are " + sizes.stream().map(String::valueOf).collect(Collectors.joining(", ")) + ". "
                + (!isKnown
                        ? "It is not known which nodes are idle."
                        : "Of " + Words.count(free, "free node") + ", one job could have " + Words.number(largestJob)
                                + (segments.isEmpty() ? "." : ", or " + segments + "."))
                + (isInForce ? "" : " No queue is placed by the blocks at present.");
    }

    public OptionalLong ifKnown(int figure) {
        return isKnown ? OptionalLong.of(figure) : OptionalLong.empty();
    }
}
