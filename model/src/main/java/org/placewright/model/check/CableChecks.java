package org.placewright.model.check;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Network;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Wiring;

/** Single cables that spoil a regular fabric. */
record CableChecks(Cluster cluster, Fabric fabric) {
    /** With more slow cables than this, they are taken to be by design. */
    private static final double MAX_SLOW_SHARE = 0.1;

    Stream<Problem> run() {
        return Stream.of(
                        fabric.allIslands().flatMap(CableChecks::shapeFaults),
                        fabric.allIslands().flatMap(island -> new RailChecks(island).run()),
                        fabric.networks().stream().flatMap(this::slowLinks),
                        slowNodes())
                .flatMap(problems -> problems);
    }

    private static Stream<Problem> shapeFaults(Island island) {
        String shape = "the " + Words.of(island.shape().kind()).replace('-', ' ');
        Stream<Problem> missing = island.faults().missing().stream()
                .collect(Collectors.groupingBy(link -> link, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(same -> Problem.of(
                                Problem.Code.MISSING_CABLE,
                                shape + " lacks " + Words.count(same.getValue(), "cable") + " between "
                                        + same.getKey().from() + " and "
                                        + same.getKey().to(),
                                List.of())
                        .at(List.of(same.getKey().from(), same.getKey().to())));
        Stream<Problem> uneven = island.faults().uneven().stream()
                .map(pair -> Problem.of(
                                pair.cables() < pair.expected()
                                        ? Problem.Code.MISSING_CABLE
                                        : Problem.Code.MISPLACED_CABLE,
                                "the groups " + HostList.brief(pair.group()) + " and " + HostList.brief(pair.other())
                                        + " share " + Words.count(pair.cables(), "cable") + ", and most groups "
                                        + pair.expected(),
                                List.of())
                        .at(Stream.concat(pair.group().stream(), pair.other().stream())
                                .toList()));
        return Stream.of(
                        missing,
                        uneven,
                        island.faults().misplaced().stream()
                                .map(link -> about(Problem.Code.MISPLACED_CABLE, link, "has no place in " + shape)))
                .flatMap(problems -> problems);
    }

    /** A cable to an older switch is as fast as that switch allows. */
    private Stream<Problem> slowLinks(Network network) {
        Set<String> switches = network.switches();
        List<Link> known = cluster.wiring().links().stream()
                .filter(link -> link.speed().isKnown() && switches.contains(link.from()))
                .toList();
        Speed median = median(known.stream().map(Link::speed));
        List<Link> slow = known.stream()
                .filter(link -> link.speed().gigabits() < median.gigabits())
                .toList();
        return slow.size() > MAX_SLOW_SHARE * known.size()
                ? Stream.empty()
                : slow.stream()
                        .filter(link ->
                                Stream.of(link.from(), link.to()).allMatch(end -> hasFasterThan(end, link.speed())))
                        .map(link -> about(
                                Problem.Code.SLOW_CABLE,
                                link,
                                slower(link.speed(), median) + ", and most at " + median.label()));
    }

    private boolean hasFasterThan(String name, Speed speed) {
        Wiring wiring = cluster.wiring();
        return wiring.has(name)
                && Stream.concat(
                                wiring.require(name).attachments().stream().map(Attachment::speed),
                                wiring.links().stream()
                                        .filter(link -> link.touches(name))
                                        .map(Link::speed))
                        .anyMatch(other -> other.gigabits() > speed.gigabits());
    }

    private Stream<Problem> slowNodes() {
        Set<String> ofUnits = fabric.allIslands()
                .flatMap(island -> island.rails().units().stream()
                        .flatMap(unit -> IntStream.of(unit.leaves()).mapToObj(island.graph()::name)))
                .collect(Collectors.toSet());
        return cluster.wiring().switches().stream()
                .filter(sw -> !ofUnits.contains(sw.name()))
                .flatMap(leaf -> {
                    Speed median = median(leaf.attachments().stream().map(Attachment::speed));
                    List<Attachment> slow = leaf.attachments().stream()
                            .filter(cable ->
                                    cable.speed().isKnown() && cable.speed().gigabits() < median.gigabits())
                            .toList();
                    return slow.size()
                                            > Math.max(
                                                    1,
                                                    MAX_SLOW_SHARE
                                                            * leaf.attachments().size())
                                    || leaf.attachments().size() < 3
                            ? Stream.empty()
                            : slow.stream()
                                    .map(cable -> Problem.of(
                                            Problem.Code.SLOW_CABLE,
                                            "the cable from "
                                                    + (cable.adapter().isEmpty()
                                                            ? ""
                                                            : "adapter " + cable.adapter() + " of ")
                                                    + cable.node() + " to " + end(leaf.name(), cable) + " "
                                                    + slower(cable.speed(), median)
                                                    + ", and most of that switch's nodes' at " + median.label(),
                                            List.of(cable.node())));
                });
    }

    private static Speed median(Stream<Speed> speeds) {
        List<Speed> sorted =
                speeds.sorted(Comparator.comparingDouble(Speed::gigabits)).toList();
        return sorted.isEmpty() ? Speed.UNKNOWN : sorted.get(sorted.size() / 2);
    }

    private static Problem about(Problem.Code code, Link link, String fault) {
        return Problem.of(
                        code,
                        "the cable between " + link.from() + " and " + link.to()
                                + (link.fromPort().isKnown() ? " (ports " + PropertyText.ports(link) + ") " : " ")
                                + fault,
                        List.of())
                .at(List.of(link.from(), link.to()));
    }

    static String end(String leaf, Attachment cable) {
        return (cable.port().isKnown() ? "port " + cable.port() + " of " : "") + leaf;
    }

    static String slower(Speed speed, Speed usual) {
        return (speed.lanes() > 0 && speed.lanes() < usual.lanes() ? "is narrow: it " : "") + "runs at "
                + speed.label();
    }
}
