package org.placewright.model.layout;

import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Shape;
import org.placewright.model.fabric.SwitchGraph;

/** A hypercube as nested subcubes, a frame for every two dimensions. Up to three it is the familiar drawing of a cube. */
record CubeLayout(SwitchGraph graph, Shape.Hypercube cube, Style style) {
    private static final int MAX_WITH_ALL_LINKS = 4;
    private static final int MAX_WITH_FACE_LINKS = 8;

    Arrangement arrange() {
        if (cube.dimensions() <= 3) {
            return new Arrangement(oblique(), (one, other) -> Arrangement.LinkStyle.STRAIGHT);
        }
        return new Arrangement(nested(cube.dimensions(), 0), (one, other) -> {
            if ((cube.cornerOf()[one] ^ cube.cornerOf()[other]) < 4) {
                return cube.dimensions() <= MAX_WITH_FACE_LINKS
                        ? Arrangement.LinkStyle.STRAIGHT
                        : Arrangement.LinkStyle.WHEN_PICKED;
            }
            return cube.dimensions() <= MAX_WITH_ALL_LINKS
                    ? Arrangement.LinkStyle.ARCHED
                    : Arrangement.LinkStyle.WHEN_PICKED;
        });
    }

    private Block oblique() {
        List<Block> boxes =
                IntStream.range(0, graph.size()).mapToObj(this::corner).toList();
        double width = boxes.stream().mapToDouble(box -> box.width).max().orElseThrow();
        double height = boxes.stream().mapToDouble(box -> box.height).max().orElseThrow();
        double stepX = width * (cube.dimensions() == 3 ? 3.4 : 2);
        double stepY = height * (cube.dimensions() == 3 ? 3.2 : 2.2);
        double depthY = cube.dimensions() == 3 ? stepY * 0.44 : 0;
        Block all = new Block();
        for (int corner = 0; corner < boxes.size(); corner++) {
            Block box = boxes.get(corner);
            int back = corner >> 2;
            all.add(
                    box,
                    (corner & 1) * stepX + back * stepX * 0.42 + (width - box.width) / 2,
                    (corner >> 1 & 1) * stepY + (1 - back) * depthY + (height - box.height) / 2);
        }
        return all;
    }

    private Block nested(int dimensions, int base) {
        if (dimensions == 0) {
            return corner(base);
        }
        int inner = dimensions - (dimensions % 2 == 1 ? 1 : 2);
        List<Block> parts = IntStream.range(0, 1 << (dimensions - inner))
                .map(part -> base | (part << inner))
                .mapToObj(first -> inner == 0
                        ? corner(first)
                        : style.framed(
                                nested(inner, first),
                                Style.switchesLabel(
                                                graph,
                                                IntStream.range(first, first + (1 << inner))
                                                        .map(corner -> cube.switchAt()[corner]))
                                        + " \u00b7 " + inner + "-D"))
                .toList();
        double gap = style.gap()
                * (cube.dimensions() <= MAX_WITH_ALL_LINKS ? 4 : cube.dimensions() <= MAX_WITH_FACE_LINKS ? 1.5 : 0.6)
                * (1 + inner / 3.0);
        return Style.grid(parts, 2, gap, gap);
    }

    private Block corner(int corner) {
        int s = cube.switchAt()[corner];
        return style.box(graph.name(s), true, graph.nodes(s), 9, 2.6);
    }
}
