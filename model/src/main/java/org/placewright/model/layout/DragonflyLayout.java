package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Shape;
import org.placewright.model.fabric.SwitchGraph;
import org.placewright.model.wiring.Point;

/** A dragonfly as a ring of groups, with a chord for each pair while there are few. A ring of very many would be mostly hole, so they wrap in rows. */
record DragonflyLayout(SwitchGraph graph, Shape.Dragonfly dragonfly, Style style) {
    private static final int MAX_ON_A_RING = 24;
    private static final int MAX_WITH_CHORDS = 12;

    Arrangement arrange() {
        List<Block> groups = IntStream.range(0, dragonfly.groups().length)
                .mapToObj(this::group)
                .toList();
        return new Arrangement(
                groups.size() > MAX_ON_A_RING ? Style.wrapped(groups, style.unit(), Style.ASPECT) : ring(groups),
                (one, other) -> Arrangement.LinkStyle.WHEN_PICKED);
    }

    private Block group(int index) {
        List<Block> boxes = Arrays.stream(dragonfly.groups()[index])
                .mapToObj(s -> style.switchBox(graph, s, 9))
                .toList();
        return style.framed(Style.wrapped(boxes, style.gap() / 2, 1.7), "Group " + (index + 1));
    }

    private Block ring(List<Block> groups) {
        double width = groups.stream().mapToDouble(group -> group.width).max().orElseThrow();
        double height = groups.stream().mapToDouble(group -> group.height).max().orElseThrow();
        double step = 2 * Math.PI / groups.size();
        // In units of one group's size, neighbours on the ring must be more than one apart across or down.
        double radius = 1.2
                / IntStream.range(0, groups.size())
                        .mapToDouble(i -> Math.max(
                                Math.abs(Math.sin(step * (i + 1)) - Math.sin(step * i)),
                                Math.abs(Math.cos(step * (i + 1)) - Math.cos(step * i))))
                        .min()
                        .orElseThrow();
        double widening = Math.max(1, Style.ASPECT * height / width);
        Block all = new Block();
        List<Rect> places = new ArrayList<>();
        for (int i = 0; i < groups.size(); i++) {
            Block group = groups.get(i);
            Rect place = new Rect(
                    widening * width * radius * (1 + Math.sin(step * i)),
                    height * radius * (1 - Math.cos(step * i)),
                    group.width,
                    group.height);
            all.add(group, place.x(), place.y());
            for (Rect other : groups.size() <= MAX_WITH_CHORDS ? places : List.<Rect>of()) {
                Point start = place.edgeTowards(other.centreX(), other.centreY());
                Point end = other.edgeTowards(place.centreX(), place.centreY());
                all.line(start.x(), start.y(), end.x(), end.y(), "");
            }
            places.add(place);
        }
        return all;
    }
}
