package org.placewright.model.scheduler.nodes;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.settings.Placement;

/** Chooses a job's nodes among those offered to it. Each placement is one of these, made for one cluster. */
public interface NodeSelector {
    interface Factory {
        NodeSelector of(Placement placement, Cluster cluster, Fabric fabric);
    }

    /** May change the offered set, and nothing else. */
    Optional<Allocation> select(
            NodeRequirements requirements, FreeResources resources, BitSet offered, int mostSwitches);

    /** Lighter nodes are handed out first. */
    default long weight(int node) {
        return 0;
    }

    default Capacity capacity(NodeRequirements requirements) {
        List<NodeRequirements.ChunkNodes> chunks = requirements.chunks();
        return new Capacity(
                requirements.cores(),
                chunks.stream().mapToInt(one -> one.chunk().leastNodes()).max().orElseThrow(),
                0,
                (node, free) -> {
                    for (NodeRequirements.ChunkNodes one : chunks) {
                        if (one.nodes().get(node) && free.units(node, one.chunk(), requirements.wholeNodes()) > 0) {
                            return free.freeCores(node);
                        }
                    }
                    return 0;
                });
    }
}
