package org.placewright.model.check.slurm;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Wiring;

/** How the entries of topology.yaml are kept, among a cluster's settings for {@code SLURM_TOPOLOGY}. */
public final class KeptTopologies {
    /** With a name after it, the key of an entry that is not modelled. The keys {@code tree} and {@code block} have the names of those that are. */
    public static final String ENTRY = "entry ";

    /** The names that a running controller gave its nodes and partitions, without showing their entries. */
    public static final String SHOWN = "shown";

    private KeptTopologies() {}

    public static Map<String, Site.Topology> of(Cluster cluster) {
        Map<String, Site.Topology> topologies = new HashMap<>();
        cluster.settings()
                .passthrough()
                .of(PassthroughSettings.Dialect.SLURM_TOPOLOGY)
                .forEach((key, value) -> {
                    if (key.startsWith(ENTRY)) {
                        topologies.put(key.substring(ENTRY.length()), Site.Topology.UNKNOWN);
                    } else if (key.equals(SHOWN)) {
                        Words.list(value).forEach(name -> topologies.putIfAbsent(name, Site.Topology.UNKNOWN));
                    } else if (key.equals("tree")) {
                        topologies.put(value, tree(cluster.wiring()));
                    } else if (key.equals("block")) {
                        topologies.put(
                                value,
                                new Site.Topology(
                                        Optional.of(cluster.setsWithKey(PlacementSet.BLOCK_KEY).stream()
                                                .map(PlacementSet::value)
                                                .collect(Collectors.toSet())),
                                        Set.of()));
                    }
                });
        return topologies;
    }

    private static Site.Topology tree(Wiring wiring) {
        return wiring.isCabling()
                ? Site.Topology.UNKNOWN
                : new Site.Topology(
                        Optional.of(Set.copyOf(wiring.names())),
                        wiring.links().stream().map(Link::from).collect(Collectors.toSet()));
    }
}
