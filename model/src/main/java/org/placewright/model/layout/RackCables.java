package org.placewright.model.layout;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.NodeSet;

/** The cables of some nodes or switches, on a map of the racks. */
public final class RackCables {
    /** More would hide the racks. */
    private static final int MOST_SHOWN = 160;

    private static final int MOST_NODES_APART = 4;

    private RackCables() {}

    /** Those of the switches if any is picked, and else of the nodes. None if they are too many. */
    public static List<Edge> of(Cluster cluster, MapLayout layout, NodeSet nodes, List<String> picked) {
        if (layout.racks().isEmpty() || (picked.isEmpty() && (nodes.isEmpty() || nodes.size() > MOST_SHOWN))) {
            return List.of();
        }
        Set<String> switches = Set.copyOf(picked);
        Map<String, Rect> cells = new HashMap<>();
        boolean isFloor = layout.racks().get() == MapSubject.OfRacks.FLOOR;
        for (Box box : layout.boxesIn(layout.bounds())) {
            int[] own = IntStream.range(0, box.nodes().length)
                    .filter(at -> nodes.contains(box.nodes()[at]))
                    .toArray();
            // The cables of many nodes leave their rack as one bundle for each switch.
            Optional<Rect> bundle = isFloor
                    ? Optional.of(box.bounds())
                    : own.length > MOST_NODES_APART
                            ? IntStream.of(own).mapToObj(box::cell).reduce(Rect::union)
                            : Optional.empty();
            IntStream.of(own)
                    .forEach(at -> cells.put(
                            cluster.nodes().get(box.nodes()[at]).name(), bundle.orElseGet(() -> box.cell(at))));
        }
        Function<String, Optional<Rect>> place = name -> layout.box(name).map(Box::bounds);
        List<List<Rect>> ends = Stream.concat(
                        cluster.wiring().switches().stream()
                                .filter(sw -> picked.isEmpty() || switches.contains(sw.name()))
                                .flatMap(sw -> sw.attachments().stream()
                                        .filter(cable -> cells.containsKey(cable.node()))
                                        .map(cable -> List.of(
                                                Optional.ofNullable(cells.get(cable.node())), place.apply(sw.name())))),
                        cluster.wiring().links().stream()
                                .filter(link -> switches.contains(link.from()) || switches.contains(link.to()))
                                .map(link -> List.of(place.apply(link.from()), place.apply(link.to()))))
                .map(pair -> pair.stream().flatMap(Optional::stream).distinct().toList())
                .filter(pair -> pair.size() == 2)
                .distinct()
                .limit(MOST_SHOWN + 1)
                .toList();
        return ends.size() > MOST_SHOWN
                ? List.of()
                : ends.stream().map(pair -> edge(pair.get(0), pair.get(1))).toList();
    }

    /** It arches, so that cables within a rack or along a row do not lie on each other. */
    private static Edge edge(Rect from, Rect to) {
        return new Edge(
                Box.plain("", false, from),
                Box.plain("", false, to),
                1,
                false,
                Math.max(from.width(), to.width()) / 3
                        + Math.hypot(from.centreX() - to.centreX(), from.centreY() - to.centreY()) / 12);
    }
}
