package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;

/** Gathers the cables by which a graph differs from what it should be. */
final class Faults {
    private final SwitchGraph graph;
    private final List<Link> links;
    private final List<Link> missing = new ArrayList<>();
    private final List<Link> stray = new ArrayList<>();

    Faults(SwitchGraph graph, List<Link> links) {
        this.graph = graph;
        this.links = links;
    }

    /** Of too many parallel cables, the last are taken to be the strays. */
    void expect(int one, int other, int cables) {
        int found = graph.cablesBetween(one, other);
        if (found < cables) {
            missing.addAll(
                    Collections.nCopies(cables - found, Link.cable(graph.name(one), graph.name(other), Speed.UNKNOWN)));
        } else if (found > cables) {
            links.stream()
                    .filter(link -> link.joins(graph.name(one), graph.name(other)))
                    .skip(cables)
                    .forEach(stray::add);
        }
    }

    Damage damage(List<Damage.Uneven> uneven) {
        return new Damage(List.copyOf(missing), List.copyOf(stray), uneven);
    }

    /** In a hypercube or torus nearly all of whose links are bundles of one size, the cables that the others lack. */
    static Damage ofThinBundles(SwitchGraph graph, List<Link> links) {
        int usual = Damage.usual(IntStream.range(0, graph.size()).flatMap(s -> IntStream.of(graph.cables(s))));
        Faults faults = new Faults(graph, links);
        for (int s = 0; s < graph.size() && usual > 1; s++) {
            for (int other : graph.neighbours(s)) {
                if (other > s && graph.cablesBetween(s, other) < usual) {
                    faults.expect(s, other, usual);
                }
            }
        }
        // A dimension that is thinner by design has a link at every switch.
        return faults.missing.size() * 4 <= graph.size() ? faults.damage(List.of()) : Damage.NONE;
    }
}
