package org.placewright.model.layout;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.alg.drawing.FRLayoutAlgorithm2D;
import org.jgrapht.alg.drawing.model.Box2D;
import org.jgrapht.alg.drawing.model.MapLayoutModel2D;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import org.placewright.model.fabric.SwitchGraph;

/**
 * Any other fabric. A seeded force-directed layout says who is near whom, and each switch then takes the nearest free
 * cell of a grid, so that none overlap. That is quadratic, so a large fabric is laid out in breadth-first order instead.
 */
record GraphLayout(SwitchGraph graph, Style style) {
    private static final int MAX_FOR_FORCES = 200;
    private static final int MAX_WITH_LINKS = 160;

    Arrangement arrange() {
        List<Block> boxes = IntStream.range(0, graph.size())
                .mapToObj(s -> style.switchBox(graph, s, 9))
                .toList();
        int pairs = IntStream.range(0, graph.size())
                        .map(s -> graph.neighbours(s).length)
                        .sum()
                / 2;
        Arrangement.LinkStyle linkStyle =
                pairs <= MAX_WITH_LINKS ? Arrangement.LinkStyle.STRAIGHT : Arrangement.LinkStyle.WHEN_PICKED;
        if (graph.size() > MAX_FOR_FORCES) {
            int[] distance = graph.distancesFrom(0);
            List<Block> nearFirst = IntStream.range(0, graph.size())
                    .boxed()
                    .sorted(Comparator.comparingInt(s -> distance[s]))
                    .map(boxes::get)
                    .toList();
            return new Arrangement(Style.wrapped(nearFirst, style.gap(), Style.ASPECT), (one, other) -> linkStyle);
        }
        return new Arrangement(
                onGrid(boxes, forces(), linkStyle == Arrangement.LinkStyle.STRAIGHT ? 2.5 : 1.1),
                (one, other) -> linkStyle);
    }

    private MapLayoutModel2D<Integer> forces() {
        SimpleGraph<Integer, DefaultEdge> simple = new SimpleGraph<>(DefaultEdge.class);
        IntStream.range(0, graph.size()).forEach(simple::addVertex);
        IntStream.range(0, graph.size())
                .forEach(s -> Arrays.stream(graph.neighbours(s)).forEach(other -> simple.addEdge(s, other)));
        MapLayoutModel2D<Integer> model = new MapLayoutModel2D<>(Box2D.of(1000, 1000));
        new FRLayoutAlgorithm2D<Integer, DefaultEdge>(200, 0.4, new Random(1)).layout(simple, model);
        return model;
    }

    private Block onGrid(List<Block> boxes, MapLayoutModel2D<Integer> model, double cellsPerSwitch) {
        int side = (int) Math.ceil(Math.sqrt(boxes.size() * cellsPerSwitch));
        DoubleSummaryStatistics xs = IntStream.range(0, boxes.size())
                .mapToDouble(s -> model.get(s).getX())
                .summaryStatistics();
        DoubleSummaryStatistics ys = IntStream.range(0, boxes.size())
                .mapToDouble(s -> model.get(s).getY())
                .summaryStatistics();
        double width = boxes.stream().mapToDouble(box -> box.width).max().orElseThrow() + style.unit();
        double height = Math.max(
                width / Style.ASPECT,
                boxes.stream().mapToDouble(box -> box.height).max().orElseThrow() + style.unit());
        BitSet taken = new BitSet();
        Block all = new Block();
        for (int s = 0; s < boxes.size(); s++) {
            double x = (model.get(s).getX() - xs.getMin()) / Math.max(1, xs.getMax() - xs.getMin()) * (side - 1);
            double y = (model.get(s).getY() - ys.getMin()) / Math.max(1, ys.getMax() - ys.getMin()) * (side - 1);
            int cell = IntStream.range(0, side * side)
                    .filter(free -> !taken.get(free))
                    .boxed()
                    .min(Comparator.comparingDouble(free -> Math.hypot(free % side - x, Math.floorDiv(free, side) - y)))
                    .orElseThrow();
            taken.set(cell);
            all.add(
                    boxes.get(s),
                    cell % side * width + (width - boxes.get(s).width) / 2,
                    Math.floorDiv(cell, side) * height + (height - boxes.get(s).height) / 2);
        }
        return all;
    }
}
