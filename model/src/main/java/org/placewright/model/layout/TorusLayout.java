package org.placewright.model.layout;

import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Shape;
import org.placewright.model.fabric.SwitchGraph;

/** A torus as a grid, with a framed plane for each step in the dimensions beyond the second. */
record TorusLayout(SwitchGraph graph, Shape.Torus torus, Style style) {
    private static final int MAX_WITH_WRAP_LINKS = 100;

    Arrangement arrange() {
        int columns = torus.size().get(0);
        int planeSize = columns * (torus.size().size() > 1 ? torus.size().get(1) : 1);
        boolean showsWraps = graph.size() == planeSize && planeSize <= MAX_WITH_WRAP_LINKS;
        int[] positionOf = new int[graph.size()];
        IntStream.range(0, graph.size()).forEach(position -> positionOf[torus.switchAt()[position]] = position);
        double gap = style.unit() * (showsWraps ? 2.2 : 1);
        List<Block> planes = IntStream.range(0, graph.size() / planeSize)
                .mapToObj(plane -> {
                    Block grid = Style.grid(
                            IntStream.range(0, planeSize)
                                    .mapToObj(i -> style.switchBox(graph, torus.switchAt()[plane * planeSize + i], 9))
                                    .toList(),
                            columns,
                            gap,
                            gap);
                    return planeSize == graph.size() ? grid : style.framed(grid, "Plane " + (plane + 1));
                })
                .toList();
        return new Arrangement(Style.wrapped(planes, style.unit(), Style.ASPECT), (one, other) -> {
            int a = positionOf[one];
            int b = positionOf[other];
            if (a / planeSize != b / planeSize) {
                return Arrangement.LinkStyle.WHEN_PICKED;
            }
            int steps = Math.abs(a % columns - b % columns) + Math.abs(a / columns - b / columns);
            return steps == 1
                    ? Arrangement.LinkStyle.STRAIGHT
                    : showsWraps ? Arrangement.LinkStyle.ARCHED : Arrangement.LinkStyle.WHEN_PICKED;
        });
    }
}
