package org.placewright.model.cluster;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;

/** What a cluster keeps of its block topology beside the placement sets that are its blocks. */
public final class BlockSettings {
    public static final String SIZES = "BlockSizes";

    /** Ours, for the order of the lines of a topology file. It is kept only if that is not the order of the names. */
    public static final String ORDER = "BlockOrder";

    private BlockSettings() {}

    /** As they were written; empty if they are left to be worked out. */
    public static String sizes(Cluster cluster) {
        return kept(cluster, SIZES);
    }

    /** The order in which Slurm joins blocks into larger ones. */
    public static Comparator<PlacementSet> order(Cluster cluster) {
        Map<String, Integer> rank = new HashMap<>();
        HostList.expand(kept(cluster, ORDER)).forEach(name -> rank.putIfAbsent(name, rank.size()));
        return Comparator.<PlacementSet>comparingInt(set -> rank.getOrDefault(set.value(), rank.size()))
                .thenComparing(PlacementSet::name, NaturalOrder.NAMES);
    }

    private static String kept(Cluster cluster, String key) {
        return cluster.settings()
                .passthrough()
                .of(PassthroughSettings.Dialect.SLURM_TOPOLOGY)
                .getOrDefault(key, "");
    }
}
