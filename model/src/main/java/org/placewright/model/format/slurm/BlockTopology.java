package org.placewright.model.format.slurm;

import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.placement.BlockRule;

/** The rule that Slurm draws from a cluster's blocks. */
public final class BlockTopology {
    private BlockTopology() {}

    /** None for a cluster without blocks. */
    public static Optional<BlockRule> ruleOf(Cluster cluster) {
        return Optional.of(cluster)
                .filter(Blocks::areDefined)
                .map(any -> Blocks.of(cluster, new ExportNotes()))
                .map(blocks -> new BlockRule(
                        blocks.sets().stream().map(cluster::members).toList(), blocks.sizes()));
    }
}
