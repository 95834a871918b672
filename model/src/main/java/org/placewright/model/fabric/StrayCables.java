package org.placewright.model.fabric;

import java.util.List;
import org.placewright.model.wiring.Link;

/**
 * Finds the few cables of a tiered fabric that join two switches of one level or skip a level. On a small fabric even one of them
 * would pass for another shape. Linear in the links.
 */
final class StrayCables {
    private static final int FEW = 2;

    private StrayCables() {}

    /** None if there are too many for mistakes. */
    static List<Link> of(SwitchGraph graph, List<Link> links) {
        if (graph.isDeclared() || graph.pairCount() < graph.size()) {
            return List.of();
        }
        return Levels.fromLeaves(graph)
                .map(level -> {
                    Tiers tiers = new Tiers(graph, level);
                    return links.stream()
                            .filter(link -> {
                                int from = graph.indexOf(link.from());
                                int to = graph.indexOf(link.to());
                                return from != to
                                        && Math.abs(level[from] - level[to]) != 1
                                        && !tiers.isChained(from)
                                        && !tiers.isChained(to);
                            })
                            .toList();
                })
                .filter(stray -> stray.size() <= FEW)
                .orElse(List.of());
    }
}
