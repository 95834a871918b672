package org.placewright.model.check;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeSet;
import org.placewright.model.placement.Contiguity;
import org.placewright.model.text.Words;

/** The placement sets that no longer follow the fabric. A set of the fabric holds whole switches that lie together. */
final class StaleSets {
    private enum Fault {
        CUTS_A_SWITCH("only some of a switch's nodes"),
        LIES_APART("switches that the cabling does not put together");

        private final String words;

        Fault(String words) {
            this.words = words;
        }
    }

    private final Cluster cluster;
    private final Fabric fabric;
    private final List<Contiguity> contiguity;
    /** By node, for the nodes on exactly one fabric; the others are ignored. */
    private final int[] locationOf;

    private final int[] nodesAtSameLocation;

    StaleSets(Cluster cluster, Fabric fabric) {
        this.cluster = cluster;
        this.fabric = fabric;
        contiguity = fabric.islands().stream().map(Contiguity::new).toList();
        locationOf = new int[cluster.nodes().size()];
        nodesAtSameLocation = new int[locationOf.length];
        fabric.islands()
                .forEach(island -> island.leaves().forEach(nodes -> {
                    int[] own = IntStream.of(nodes)
                            .filter(node -> fabric.islandsOf(node).length == 1)
                            .toArray();
                    int location = island.locationOf(nodes[0]);
                    for (int node : own) {
                        locationOf[node] = location;
                        nodesAtSameLocation[node] = own.length;
                    }
                }));
    }

    Stream<Problem> find() {
        Map<Fault, List<PlacementSet>> stale = new EnumMap<>(Fault.class);
        cluster.setsWithKey(PlacementSet.DEFAULT_KEY)
                .forEach(set -> faultOf(cluster.members(set))
                        .ifPresent(fault -> stale.computeIfAbsent(fault, any -> new ArrayList<>())
                                .add(set)));
        return stale.entrySet().stream()
                .map(found -> Problem.of(
                        Problem.Code.STALE_SET,
                        Words.count(found.getValue().size(), "placement set", "has", "have") + " "
                                + found.getKey().words + ": "
                                + Words.some(
                                        found.getValue().stream()
                                                .map(PlacementSet::name)
                                                .toList(),
                                        4),
                        cluster.nodes()
                                .names(found.getValue().stream()
                                        .map(cluster::members)
                                        .min(Comparator.comparingInt(NodeSet::size))
                                        .orElseThrow())));
    }

    private Optional<Fault> faultOf(NodeSet members) {
        BitSet locations = new BitSet();
        int island = -1;
        int lacking = 0;
        for (int node : members.toArray()) {
            if (nodesAtSameLocation[node] > 0) {
                if (island >= 0 && island != fabric.islandsOf(node)[0]) {
                    return Optional.of(Fault.LIES_APART);
                }
                island = fabric.islandsOf(node)[0];
                lacking += (locations.get(locationOf[node]) ? 0 : nodesAtSameLocation[node]) - 1;
                locations.set(locationOf[node]);
            }
        }
        if (lacking > 0) {
            return Optional.of(Fault.CUTS_A_SWITCH);
        }
        return island < 0
                        || contiguity
                                .get(island)
                                .isContiguous(locations.stream().toArray())
                ? Optional.empty()
                : Optional.of(Fault.LIES_APART);
    }
}
