package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.placewright.model.cluster.NodeTable;

/** The windows, as the engine applies them. */
final class Calendar {
    private final Map<Window, BitSet> windows = new LinkedHashMap<>();
    private final NavigableSet<Long> edges = new TreeSet<>();
    private final int nodeCount;

    Calendar(List<Window> all, NodeTable nodes) {
        nodeCount = nodes.size();
        for (Window window : all) {
            windows.put(window, nodes.named(window.nodes()).toBitSet());
            edges.addAll(List.of(window.start(), window.end()));
        }
    }

    /** The later instants at which a window opens or closes. */
    NavigableSet<Long> edgesAfter(long time) {
        return edges.tailSet(time, false);
    }

    Optional<Window> named(String name) {
        return windows.keySet().stream()
                .filter(window -> window.name().equals(name))
                .findFirst();
    }

    /** The nodes that a job may not have if it starts then. */
    BitSet closedTo(Demand demand, long start) {
        BitSet closed = new BitSet();
        if (windows.isEmpty()) {
            return closed;
        }
        long end = demand.deadline(start);
        if (demand.window()
                .filter(own -> start < own.start() || end > own.end())
                .isPresent()) {
            closed.set(0, nodeCount);
        }
        inTheWay(demand, start).forEach(window -> closed.or(Objects.requireNonNull(windows.get(window))));
        return closed;
    }

    Stream<Window> inTheWay(Demand demand, long start) {
        return windows.keySet().stream()
                .filter(window -> window.overlaps(start, demand.deadline(start))
                        && !demand.window().equals(Optional.of(window))
                        && Objects.requireNonNull(windows.get(window))
                                .intersects(demand.footprint().nodes()));
    }
}
