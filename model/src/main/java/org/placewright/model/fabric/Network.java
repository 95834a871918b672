package org.placewright.model.fabric;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.node.NodeSet;

/** Fabrics that serve one purpose, such as computing or storage, or the NVLink domains of a machine. A node is on one of them at most. */
public record Network(String name, List<Island> islands) {
    public NodeSet nodes() {
        return NodeSet.union(islands.stream().map(island -> NodeSet.of(island.nodes())));
    }

    public Set<String> switches() {
        return islands.stream()
                .flatMap(island -> IntStream.range(0, island.graph().size()).mapToObj(island.graph()::name))
                .collect(Collectors.toSet());
    }

    /** The one with the most nodes. */
    public Island mainIsland() {
        return Collections.max(
                islands,
                Comparator.<Island>comparingInt(island -> island.nodes().length)
                        .thenComparingInt(island -> island.graph().size()));
    }

    /** By its name, or that of one of its switches. */
    public boolean isMeantBy(String text) {
        return name.equals(text)
                || islands.stream().anyMatch(island -> island.graph().indexOf(text) >= 0);
    }

    public String summary() {
        String main = mainIsland().shape().summary();
        return islands.size() == 1 ? main : islands.size() + " unconnected fabrics; the largest: " + main;
    }
}
