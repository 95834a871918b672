package org.placewright.model.layout;

/**
 * A cell of a box that stands for one host. With several vnodes it has a strip for the host's name, and below that a part for each.
 *
 * @param from where its vnodes begin among the box's nodes
 * @param hasOwnVnode whether the first of them has no cores and only stands for the host, and so is the strip
 */
public record HostCell(String name, int from, int to, boolean hasOwnVnode) {
    private static final double MARGIN = 0.7;
    private static final double STRIP = 0.27;

    public boolean isDivided() {
        return to - from > 1;
    }

    public Rect strip(Rect cell) {
        Rect inner = cell.grown(-MARGIN);
        return new Rect(inner.x(), inner.y(), inner.width(), inner.height() * STRIP);
    }

    /** Of the box's node at an index. */
    Rect part(Rect cell, int index) {
        if (!isDivided()) {
            return cell;
        }
        Rect strip = strip(cell);
        int first = hasOwnVnode ? from + 1 : from;
        if (index < first) {
            return strip;
        }
        int columns = (int) Math.ceil(Math.sqrt(to - first));
        int rows = (to - first + columns - 1) / columns;
        int row = (index - first) / columns;
        double width = strip.width() / columns;
        double height = (cell.bottom() - MARGIN - strip.bottom()) / rows;
        return new Rect(strip.x() + (index - first) % columns * width, strip.bottom() + row * height, width, height);
    }
}
