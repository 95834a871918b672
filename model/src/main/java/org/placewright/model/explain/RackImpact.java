package org.placewright.model.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.cluster.SwitchNodes;
import org.placewright.model.fabric.Directors;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.node.NodeSet;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Racks;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;

/** What hangs on the switches of the racks that are being taken out of use, which work on such a rack puts at risk. */
public final class RackImpact {
    private static final int MOST_NAMED = 8;

    private RackImpact() {}

    /** A rack counts once all its nodes are out of use, or without nodes all its switches. */
    static List<String> of(Cluster before, Cluster after, Fabric fabric, EngineState state) {
        Racks racks = after.racks();
        UnaryOperator<String> rackOf = rackOf(after);
        Map<String, List<String>> switchesIn = after.wiring().names().stream().collect(Collectors.groupingBy(rackOf));
        List<String> lines = new ArrayList<>();
        racks.contents().forEach((rack, things) -> {
            List<String> switches = switchesIn.getOrDefault(rack, List.of());
            if (!switches.isEmpty() && isOut(after, things, switches) && !isOut(before, things, switches)) {
                lines.addAll(ofSwitches(after, fabric, state, rack, switches, rackOf));
            }
        });
        return lines;
    }

    /** The same for one rack, whatever its state. */
    public static List<String> ofRack(Cluster cluster, Fabric fabric, EngineState state, String rack) {
        UnaryOperator<String> rackOf = rackOf(cluster);
        return ofSwitches(
                cluster,
                fabric,
                state,
                rack,
                cluster.wiring().names().stream()
                        .filter(name -> rackOf.apply(name).equals(rack))
                        .toList(),
                rackOf);
    }

    /** A director's chips stand where their chassis does. What is in no rack has an empty name. */
    private static UnaryOperator<String> rackOf(Cluster cluster) {
        Racks racks = cluster.racks();
        Map<String, String> chassisOf = racks.isEmpty() ? Map.of() : Directors.byChip(cluster.wiring());
        return thing -> racks.mountOf(thing)
                .or(() -> racks.mountOf(chassisOf.getOrDefault(thing, thing)))
                .map(Mount::rack)
                .orElse("");
    }

    private static boolean isOut(Cluster cluster, List<String> things, List<String> switches) {
        NodeSet nodes = cluster.nodes().named(things);
        Set<Outage.Part> out = cluster.outages().stream().map(Outage::part).collect(Collectors.toSet());
        return nodes.isEmpty()
                ? switches.stream().map(Outage.OfSwitch::new).allMatch(out::contains)
                : cluster.nodes().stream(nodes).noneMatch(node -> node.health().takesJobs());
    }

    private static List<String> ofSwitches(
            Cluster cluster,
            Fabric fabric,
            EngineState state,
            String rack,
            List<String> switches,
            UnaryOperator<String> rackOf) {
        Set<String> own = Set.copyOf(switches);
        List<String> nodesElsewhere = switches.stream()
                .flatMap(name -> cluster.wiring().require(name).attachments().stream())
                .map(Attachment::node)
                .filter(node -> !rackOf.apply(node).equals(rack))
                .toList();
        Stream<String> switchesElsewhere = cluster.wiring().links().stream()
                .filter(link -> own.contains(link.from()) != own.contains(link.to()))
                .map(link -> own.contains(link.from()) ? link.to() : link.from());
        List<String> lines = new ArrayList<>();
        Stream.concat(nodesElsewhere.stream(), switchesElsewhere)
                .collect(Collectors.groupingBy(rackOf, () -> new TreeMap<>(NaturalOrder.NAMES), Collectors.toList()))
                .forEach((other, ends) ->
                        lines.add("the switches of rack " + rack + " have " + Words.count(ends.size(), "cable") + " to "
                                + (other.isEmpty() ? "" : "rack " + other + ": ") + HostList.brief(Set.copyOf(ends))));
        NodeSet served = SwitchNodes.nodesUnder(cluster, switches)
                .filter(node -> !rackOf.apply(cluster.nodes().get(node).name()).equals(rack));
        List<String> jobs = state.jobs().stream()
                .filter(job -> job.state() == JobState.RUNNING && job.nodes().size() > 1)
                .filter(job -> {
                    NodeSet nodes = cluster.nodes().named(job.nodes());
                    return nodes.intersects(served)
                            && (!Collections.disjoint(own, fabric.switchesOf(nodes))
                                    || fabric.meanHops(nodes.toArray()).orElse(0) > 0);
                })
                .map(Job::label)
                .toList();
        if (!jobs.isEmpty()) {
            lines.add(Words.count(jobs.size(), "job") + " in other racks may use those switches: "
                    + Words.some(jobs, MOST_NAMED));
        }
        return lines;
    }
}
