package org.placewright.model.picture;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.layout.MapLayout;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.routing.Traffic;
import org.placewright.model.text.Words;

/** Link loads in a few steps of colour. A node takes the colour of its switch's busiest link, which shows from any distance. */
public final class LoadScale {
    /** From the viridis map, which keeps its order under colour blindness and in grey. */
    private static final List<Integer> COLOURS = List.of(0xFDE725, 0x7AD151, 0x22A884, 0x2A788E, 0x482878);

    private final List<Traffic.Load> loads;
    private final double busiest;

    /** The loads stand busiest first. */
    public LoadScale(List<Traffic.Load> loads) {
        this.loads = loads;
        busiest = loads.isEmpty() ? 1 : loads.get(0).routesPerCable();
    }

    private int step(Traffic.Load load) {
        return (int) Math.ceil(load.routesPerCable() / busiest * COLOURS.size() - 1e-9) - 1;
    }

    /** The hottest step stands out most against either background. */
    private static int colour(int step, Palette palette) {
        return palette.equals(Palette.DARK) && step == 0
                ? 0x5B4A9E
                : COLOURS.get(palette.equals(Palette.DARK) ? COLOURS.size() - 1 - step : step);
    }

    List<Colouring.Entry> legend(Cluster cluster, Palette palette) {
        Map<String, Traffic.Load> worst = new HashMap<>();
        loads.forEach(
                load -> Stream.of(load.hop().from(), load.hop().to()).forEach(end -> worst.putIfAbsent(end, load)));
        List<Colouring.Entry> legend = new ArrayList<>();
        NodeSet left = cluster.nodes().all();
        for (int step = COLOURS.size() - 1; step >= 0; step--) {
            int wanted = step;
            DoubleSummaryStatistics routes = loads.stream()
                    .filter(load -> step(load) == wanted)
                    .mapToDouble(Traffic.Load::routesPerCable)
                    .summaryStatistics();
            NodeSet nodes = NodeSet.union(cluster.wiring().switches().stream()
                            .filter(sw -> worst.containsKey(sw.name()) && step(worst.get(sw.name())) == wanted)
                            .map(sw -> cluster.nodes().named(sw.nodeNames())))
                    .and(left);
            left = left.minus(nodes);
            if (routes.getCount() > 0) {
                String range = DoubleStream.of(routes.getMin(), routes.getMax())
                        .mapToObj(count -> Words.number(Math.max(1, Math.round(count))))
                        .distinct()
                        .collect(Collectors.joining(" to "));
                legend.add(new Colouring.Entry(range, colour(step, palette), Health.UP, nodes));
            }
        }
        if (!left.isEmpty()) {
            legend.add(new Colouring.Entry("no traffic", palette.none(), Health.UP, left));
        }
        return legend;
    }

    /** Each link has the colour of its busier direction. */
    public LinkOverlay overlay(MapLayout layout, Palette palette, String note) {
        Set<Set<String>> seen = new HashSet<>();
        return new LinkOverlay(
                loads.stream()
                        .filter(load ->
                                seen.add(Set.of(load.hop().from(), load.hop().to())))
                        .flatMap(load -> layout
                                .edge(load.hop().from(), load.hop().to())
                                .map(edge -> new LinkOverlay.Highlight(
                                        edge, colour(step(load), palette), 1.2 + 0.5 * step(load)))
                                .stream())
                        .toList(),
                List.of(),
                note);
    }
}
