package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Makes room among the switches that were placed by hand, which may have grown since. Where two overlap, a strip is put in between them
 * across the whole map, so every switch keeps its order in both directions and no new overlap arises. Quadratic in the switches.
 */
final class PinnedBoxes {
    private final List<Box> boxes;
    private final double gap;
    private final List<Integer> fromLeft;
    private final List<Integer> fromTop;

    PinnedBoxes(List<Box> asPlaced, double gap) {
        boxes = new ArrayList<>(asPlaced);
        this.gap = gap;
        fromLeft = order(Rect::x);
        fromTop = order(Rect::y);
        for (int later = 1; later < boxes.size(); later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                separate(fromLeft.get(earlier), fromLeft.get(later));
            }
        }
    }

    List<Box> boxes() {
        return List.copyOf(boxes);
    }

    /** Moves them down until none lies on one of the other boxes, which the function finds in an area. */
    PinnedBoxes clearOf(Function<Rect, List<Box>> others) {
        for (int box : fromTop) {
            for (List<Box> under = others.apply(bounds(box)); !under.isEmpty(); under = others.apply(bounds(box))) {
                shift(
                        fromTop,
                        box,
                        0,
                        under.get(0).bounds().bottom() + gap - bounds(box).y());
            }
        }
        return this;
    }

    private List<Integer> order(Function<Rect, Double> edge) {
        return IntStream.range(0, boxes.size())
                .boxed()
                .sorted(Comparator.comparing(box -> edge.apply(bounds(box))))
                .toList();
    }

    /** Along the axis that needs the narrower strip. */
    private void separate(int left, int right) {
        if (!bounds(left).intersects(bounds(right))) {
            return;
        }
        boolean isLeftAbove = fromTop.indexOf(left) < fromTop.indexOf(right);
        int lower = isLeftAbove ? right : left;
        double across = bounds(left).right() + gap - bounds(right).x();
        double down = bounds(isLeftAbove ? left : right).bottom()
                + gap
                - bounds(lower).y();
        boolean isOneRow =
                Math.abs(bounds(left).y() - bounds(right).y()) < boxes.get(left).header();
        boolean isOneColumn =
                bounds(right).x() - bounds(left).x() < boxes.get(left).header();
        if (isOneRow || (!isOneColumn && across <= down)) {
            shift(fromLeft, right, across, 0);
        } else {
            shift(fromTop, lower, 0, down);
        }
    }

    private void shift(List<Integer> order, int first, double dx, double dy) {
        for (int box : order.subList(order.indexOf(first), order.size())) {
            boxes.set(
                    box,
                    boxes.get(box)
                            .at(bounds(box).x() + Math.ceil(dx), bounds(box).y() + Math.ceil(dy)));
        }
    }

    private Rect bounds(int box) {
        return boxes.get(box).bounds();
    }
}
