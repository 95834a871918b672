package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Health;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.cluster.NodeTable;
import org.placewright.model.cluster.Outage;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Policy;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.fabric.Fabric;

/** A cluster as the engine sees it: all that can be worked out without any job. Engines on one thread may share it. */
public final class Machine {
    private final Cluster cluster;
    private final Fabric fabric;
    private final List<Lane> lanes;
    private final Set<Policy> policies = EnumSet.noneOf(Policy.class);
    private final Connectivity usable;
    private final Connectivity working;
    private final Connectivity designed;
    private final Allocator allocator;
    private final Admission admission;
    private final Pool empty;

    public Machine(Cluster cluster, Fabric fabric) {
        this.cluster = cluster;
        this.fabric = fabric;
        lanes = Lane.of(cluster);
        lanes.forEach(lane -> policies.add(lane.policy()));
        usable = Connectivity.usable(cluster, fabric);
        working = cluster.outages().stream().allMatch(Outage::isDown) ? usable : Connectivity.working(cluster, fabric);
        designed = Connectivity.designed(cluster, fabric);
        allocator = new Allocator(cluster, fabric);
        empty = new Pool(cluster.nodes(), usable.cutOff());
        admission = new Admission(cluster, lanes, new Footprints(cluster, fabric, allocator, empty, usable, designed));
    }

    public static Machine of(Cluster cluster) {
        return new Machine(cluster, Fabric.of(cluster));
    }

    public Cluster cluster() {
        return cluster;
    }

    public Fabric fabric() {
        return fabric;
    }

    List<Lane> lanes() {
        return lanes;
    }

    /** Those that any queue has. */
    Set<Policy> policies() {
        return policies;
    }

    Allocator allocator() {
        return allocator;
    }

    Admission admission() {
        return admission;
    }

    Pool emptyPool() {
        return new Pool(empty);
    }

    BitSet cutOff() {
        return usable.cutOff();
    }

    boolean confinesJobs() {
        return !usable.finerParts().isEmpty()
                || !cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty();
    }

    boolean couldStartOn(List<String> names) {
        return usable.joins(cluster.nodes().named(names));
    }

    /** Why a job cannot go on running on these nodes, if it cannot. */
    Optional<String> loss(List<String> names) {
        NodeTable nodes = cluster.nodes();
        List<String> gone = names.stream().filter(name -> !nodes.has(name)).toList();
        if (!gone.isEmpty()) {
            return Optional.of("it lost " + HostList.brief(gone) + ", no longer in the cluster");
        }
        NodeSet held = nodes.named(names);
        NodeSet down = held.filter(node -> nodes.get(node).health() == Health.DOWN);
        if (!down.isEmpty()) {
            return Optional.of("it lost a node: " + Trouble.of(cluster, down, Health.DOWN));
        }
        if (working.joins(held)) {
            return Optional.empty();
        }
        NodeSet strays = working.strays(held);
        return Optional.of("it lost its connection to " + HostList.brief(nodes.names(strays)) + ": "
                + (designed.joins(held) ? Trouble.of(cluster, strays, Health.NO_FABRIC) : "the cabling has changed"));
    }
}
