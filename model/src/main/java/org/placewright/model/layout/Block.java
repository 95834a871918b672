package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A part of the map while it is being arranged, in coordinates of its own. */
final class Block {
    record Placed(Block block, double x, double y) {}

    /** A line. If {@code needs} names a switch, the line is left out once that switch is placed by hand. */
    record Stroke(Frame.Line line, String needs) {}

    final List<Placed> parts = new ArrayList<>();
    final List<Stroke> strokes = new ArrayList<>();
    final List<Frame.Caption> captions = new ArrayList<>();
    final @Nullable Box box;
    String label = "";
    double width;
    double height;

    Block() {
        box = null;
    }

    Block(Box box) {
        this.box = box;
        width = box.bounds().width();
        height = box.bounds().height();
    }

    Block add(Block part, double x, double y) {
        parts.add(new Placed(part, x, y));
        width = Math.max(width, x + part.width);
        height = Math.max(height, y + part.height);
        return this;
    }

    void line(double x1, double y1, double x2, double y2, String needs) {
        strokes.add(new Stroke(new Frame.Line(x1, y1, x2, y2), needs));
    }

    /** The blocks within it that are one box each. */
    Stream<Block> boxes() {
        return box != null
                ? Stream.of(this)
                : parts.stream().flatMap(part -> part.block().boxes());
    }

    boolean isEmptyBox() {
        return box != null && box.nodes().length == 0;
    }

    String switchName() {
        return box == null ? "" : box.name();
    }

    /** How far it could be enlarged in a window of this shape. */
    double fit(double aspect) {
        return Math.min(aspect / width, 1 / height);
    }
}
