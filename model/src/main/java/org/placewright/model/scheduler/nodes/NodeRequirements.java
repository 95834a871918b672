package org.placewright.model.scheduler.nodes;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Packing;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.settings.Placement;

/**
 * The nodes that a request may have in one queue. Jobs that ask for the same share one instance.
 *
 * @param nodes all that any of its chunks could use
 * @param required those that it must have
 * @param regions the groups that it must lie within one of, smallest first; with none it may lie anywhere
 * @param preferred groups that are tried before the others
 * @param segment how many nodes lie together in a block, or 0
 * @param demands under the placement slurm, one for each part of the job. Its one chunk then has only its fewest cores.
 * @param selector one that was made for this request, in place of its placement's. Its one chunk then has only its cores.
 */
public record NodeRequirements(
        List<NodeRequirements.ChunkNodes> chunks,
        boolean wholeNodes,
        Placement placement,
        int mostNodes,
        BitSet nodes,
        BitSet required,
        List<Region> regions,
        List<Region> preferred,
        int segment,
        List<Demand> demands,
        Optional<NodeSelector> selector) {
    public NodeRequirements(
            List<NodeRequirements.ChunkNodes> chunks,
            boolean wholeNodes,
            Placement placement,
            int mostNodes,
            BitSet nodes,
            BitSet required,
            List<Region> regions,
            List<Region> preferred,
            int segment,
            List<Demand> demands) {
        this(
                chunks,
                wholeNodes,
                placement,
                mostNodes,
                nodes,
                required,
                regions,
                preferred,
                segment,
                demands,
                Optional.empty());
    }

    /** A chunk, and the nodes that meet its constraints and could hold one unit. */
    public record ChunkNodes(Chunk chunk, BitSet nodes) {}

    public long cores() {
        long cores = 0;
        for (ChunkNodes chunkNodes : chunks) {
            cores += chunkNodes.chunk().cores();
        }
        return cores;
    }

    /** Whether counting the units that fit on each island says exactly whether it fits. */
    public boolean isCountable() {
        Chunk chunk = chunks.get(0).chunk();
        Packing packing = chunk.packing();
        return chunks.size() == 1
                && demands.isEmpty()
                && selector.isEmpty()
                && placement != Placement.ISOLATED
                && required.isEmpty()
                && regions.isEmpty()
                && segment == 0
                && packing.total().isEmpty()
                && chunk.count() <= Math.min(mostNodes, packing.mostNodes())
                && (packing.leastNodes() == 1
                        || (chunk.unit() == Chunk.Unit.NODE && packing.leastNodes() <= chunk.count()));
    }

    NodeRequirements onSharedNodes() {
        return new NodeRequirements(
                chunks, false, placement, mostNodes, nodes, required, regions, preferred, segment, demands, selector);
    }

    public NodeRequirements within(List<Region> value) {
        return new NodeRequirements(
                chunks,
                wholeNodes,
                placement,
                mostNodes,
                nodes,
                required,
                value,
                preferred,
                segment,
                demands,
                selector);
    }
}
