package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;

/** Gathers the cables by which a graph differs from what it should be. */
final class FaultCollector {
    private final SwitchGraph graph;
    private final List<Link> links;
    private final List<Link> missing = new ArrayList<>();
    private final List<Link> misplaced = new ArrayList<>();

    FaultCollector(SwitchGraph graph, List<Link> links) {
        this.graph = graph;
        this.links = links;
    }

    /** Records how many cables should join two switches. Of a surplus, those count as misplaced whose ports lie farthest from the others', or else the last. */
    void expect(int one, int other, int cables) {
        int found = graph.cablesBetween(one, other);
        if (found < cables) {
            missing.addAll(
                    Collections.nCopies(cables - found, Link.cable(graph.name(one), graph.name(other), Speed.UNKNOWN)));
        } else if (found > cables) {
            List<Link> bundle = links.stream()
                    .filter(link -> link.joins(graph.name(one), graph.name(other)))
                    .toList();
            ToIntFunction<Link> fromTheMiddle =
                    link -> offMiddle(bundle, link, Link::fromPort) + offMiddle(bundle, link, Link::toPort);
            bundle.stream()
                    .sorted(Comparator.comparingInt(link -> cables > 1 ? fromTheMiddle.applyAsInt(link) : 0))
                    .skip(cables)
                    .forEach(misplaced::add);
        }
    }

    CablingFaults toFaults(List<CablingFaults.UnevenGroups> uneven) {
        return new CablingFaults(List.copyOf(missing), List.copyOf(misplaced), uneven);
    }

    /** The cables missing from a hypercube or torus in which nearly all links are bundles of one size. */
    static CablingFaults ofIncompleteBundles(SwitchGraph graph, List<Link> links) {
        int bundleSize =
                CablingFaults.mostCommon(IntStream.range(0, graph.size()).flatMap(s -> IntStream.of(graph.cables(s))));
        FaultCollector faults = new FaultCollector(graph, links);
        for (int s = 0; s < graph.size() && bundleSize > 1; s++) {
            for (int other : graph.neighbours(s)) {
                if (other > s && graph.cablesBetween(s, other) < bundleSize) {
                    faults.expect(s, other, bundleSize);
                }
            }
        }
        // A dimension that is thinner by design has a link at every switch.
        return faults.missing.size() * 4 <= graph.size() ? faults.toFaults(List.of()) : CablingFaults.NONE;
    }

    private static int offMiddle(List<Link> bundle, Link link, Function<Link, Port> end) {
        return Math.abs(end.apply(link).number()
                - bundle.stream().map(end).mapToInt(Port::number).sorted().toArray()[bundle.size() / 2]);
    }
}
