package org.placewright.model.scheduler.admission;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;

/** What a request of chunks asks of the nodes, under Placewright's own placements and PBS's. */
final class ChunkRequirements {
    private final Cluster cluster;
    private final NodeGroupConstraints constraints;
    private final Map<BitSet, BitSet> sharedNodeSets = new HashMap<>();

    ChunkRequirements(Cluster cluster, NodeGroupConstraints constraints) {
        this.cluster = cluster;
        this.constraints = constraints;
    }

    void forget() {
        sharedNodeSets.clear();
    }

    NodeRequirements of(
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
                queue.placement() == Placement.SLURM ? Placement.FIRST_FIT : queue.placement(),
                mostNodes,
                shared(NodeSet.union(filters.stream().map(NodeFilter::left)).and(among)),
                required.toBitSet(),
                constraints.cut(groups.required(), connectivity),
                constraints.preferredWithin(groups, connectivity),
                cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty()
                        ? 0
                        : request.option(JobOption.Segments.class)
                                .map(JobOption.Segments::nodes)
                                .orElse(0),
                List.of());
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
}
