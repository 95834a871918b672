package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.fabric.SwitchGraph;

/** The links of a map. Most of a large fabric's are drawn only when picked, so those are worked out when they are asked for. */
final class Edges {
    record IslandLinks(SwitchGraph graph, Arrangement.Links links) {}

    private final List<IslandLinks> islands;
    private final Map<String, Box> switches;
    private final Set<String> pinned;
    private final double unit;
    private final List<Edge> alwaysDrawn = new ArrayList<>();
    private final Map<String, List<Edge>> bySwitch = new ConcurrentHashMap<>();

    Edges(List<IslandLinks> islands, Map<String, Box> switches, Set<String> pinned, double unit) {
        this.islands = islands;
        this.switches = switches;
        this.pinned = pinned;
        this.unit = unit;
        islands.forEach(this::addAlwaysDrawn);
    }

    List<Edge> alwaysDrawn() {
        return Collections.unmodifiableList(alwaysDrawn);
    }

    List<Edge> of(String switchName) {
        return bySwitch.computeIfAbsent(
                switchName,
                name -> islands.stream()
                        .filter(island -> island.graph().indexOf(name) >= 0)
                        .flatMap(island -> around(island, island.graph().indexOf(name)))
                        .toList());
    }

    private void addAlwaysDrawn(IslandLinks island) {
        for (int s = 0; s < island.graph().size(); s++) {
            for (int other : island.graph().neighbours(s)) {
                if (other > s && linkStyle(island, s, other) != Arrangement.LinkStyle.WHEN_PICKED) {
                    alwaysDrawn.add(edge(island, s, other));
                }
            }
        }
    }

    private Stream<Edge> around(IslandLinks island, int s) {
        return IntStream.of(island.graph().neighbours(s))
                .sorted()
                .mapToObj(other -> edge(island, Math.min(s, other), Math.max(s, other)));
    }

    private Arrangement.LinkStyle linkStyle(IslandLinks island, int s, int other) {
        return !pinned.isEmpty()
                        && (pinned.contains(island.graph().name(s))
                                || pinned.contains(island.graph().name(other)))
                ? Arrangement.LinkStyle.STRAIGHT
                : island.links().between(s, other);
    }

    private Edge edge(IslandLinks island, int s, int other) {
        SwitchGraph graph = island.graph();
        Box from = Objects.requireNonNull(switches.get(graph.name(s)));
        Box to = Objects.requireNonNull(switches.get(graph.name(other)));
        Arrangement.LinkStyle linkStyle = linkStyle(island, s, other);
        return new Edge(
                from,
                to,
                graph.cables(s)[graph.slotOf(s, other)],
                linkStyle != Arrangement.LinkStyle.WHEN_PICKED,
                bend(linkStyle, from.bounds(), to.bounds()));
    }

    /** Links along one row or column would lie on top of each other, so those that pass other switches arch, the longer the higher. */
    private double bend(Arrangement.LinkStyle linkStyle, Rect from, Rect to) {
        double dx = Math.abs(from.centreX() - to.centreX());
        double dy = Math.abs(from.centreY() - to.centreY());
        double clearance = (dx > dy ? from.height() : from.width()) / 2 + 1.6 * unit;
        boolean passesOthers = Math.min(dx, dy) < 1 && (dx > 2 * from.width() || dy > 2 * from.height());
        return switch (linkStyle) {
            case STRAIGHT -> 0;
            case ARCHED -> clearance;
            case WHEN_PICKED -> passesOthers ? clearance + (dx + dy) / 12 : 0;
        };
    }
}
