package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.List;
import org.placewright.model.node.NodeSet;

/** A group on the map, such as a pod or a subcube. One without a label only holds its parts together. */
public record Frame(
        Rect bounds,
        String label,
        NodeSet nodes,
        List<Frame> frames,
        List<Box> boxes,
        List<Frame.Line> lines,
        List<Frame.Caption> captions) {
    /** A piece of a bundle that stands for many links. */
    public record Line(double x1, double y1, double x2, double y2) {}

    /** Text that starts at a point. */
    public record Caption(String text, double x, double y) {}

    List<Box> boxesIn(Rect area) {
        List<Box> found = new ArrayList<>();
        collect(area, found);
        return found;
    }

    private void collect(Rect area, List<Box> found) {
        frames.stream()
                .filter(inner -> inner.bounds.grown(1e-6).intersects(area))
                .forEach(inner -> inner.collect(area, found));
        boxes.stream().filter(box -> box.bounds().intersects(area)).forEach(found::add);
    }
}
