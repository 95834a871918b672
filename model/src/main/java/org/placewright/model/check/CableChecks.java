package org.placewright.model.check;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Link;
import org.placewright.model.cluster.Speed;
import org.placewright.model.fabric.Fabric;

/** Single cables that spoil a regular fabric. */
record CableChecks(Cluster cluster, Fabric fabric) {
    /** With more slow cables than this, they are taken to be by design. */
    private static final double MOST_SLOW = 0.1;

    Stream<Problem> run() {
        return Stream.concat(
                fabric.islands().stream()
                        .flatMap(island -> Stream.concat(
                                island.damage().missing().stream()
                                        .map(link -> about(
                                                Problem.Code.MISSING_CABLE,
                                                link,
                                                "is missing from the "
                                                        + island.shape().summary())),
                                island.damage().stray().stream()
                                        .map(link -> about(
                                                Problem.Code.MISPLACED_CABLE,
                                                link,
                                                "has no place in the "
                                                        + island.shape().summary())))),
                slow());
    }

    private Stream<Problem> slow() {
        List<Link> known = cluster.wiring().links().stream()
                .filter(link -> link.speed().isKnown())
                .sorted(Comparator.comparingDouble(link -> link.speed().gigabits()))
                .toList();
        if (known.isEmpty()) {
            return Stream.empty();
        }
        Speed usual = known.get(known.size() / 2).speed();
        List<Link> slow = known.stream()
                .takeWhile(link -> link.speed().gigabits() < usual.gigabits())
                .toList();
        return slow.size() > MOST_SLOW * known.size()
                ? Stream.empty()
                : slow.stream()
                        .map(link -> about(
                                Problem.Code.SLOW_CABLE,
                                link,
                                "runs at " + link.speed().label() + ", and most at " + usual.label()));
    }

    private static Problem about(Problem.Code code, Link link, String fault) {
        boolean hasPorts = code != Problem.Code.MISSING_CABLE && link.fromPort() > 0;
        return Problem.of(
                        code,
                        "the cable between " + link.from() + " and " + link.to()
                                + (hasPorts ? " (ports " + link.fromPort() + ":" + link.toPort() + ") " : " ") + fault,
                        List.of())
                .at(List.of(link.from(), link.to()));
    }
}
