package org.placewright.model.picture;

import org.placewright.model.layout.Box;
import org.placewright.model.layout.Lanes;
import org.placewright.model.layout.Rect;

/** Paints rails: each has a colour, which its switches take, and close up a node has a mark for its cable on each. */
record RailPainter(Picture picture, Camera camera, Surface surface) {
    /** From so many pixels for each rail, a cell shows them all. */
    private static final double SMALLEST_MARK = 4;

    private Lanes lanes() {
        return picture.layout().lanes();
    }

    static int colour(int rail) {
        return Palette.SERIES.get(rail % Palette.SERIES.size());
    }

    /** Whether it serves another rail than the one that is shown. */
    boolean isFaded(Box box) {
        int rail = box.isSwitch() ? lanes().railOf(box.name()) : -1;
        return rail >= 0
                && picture.overlay().rail() >= 0
                && rail != picture.overlay().rail();
    }

    /** For a switch that would otherwise have this one. */
    int colourOf(Box box, int plain) {
        int rail = box.isSwitch() ? lanes().railOf(box.name()) : -1;
        return rail < 0
                ? plain
                : isFaded(box)
                        ? picture.palette().frame()
                        : Palette.mix(
                                picture.palette().box(),
                                colour(rail),
                                picture.overlay().rail() < 0 ? 0.42 : 0.6);
    }

    /** A node with a wrong cable has a triangle in its corner. */
    void cables(Box box) {
        int count = lanes().labels().size();
        int shown = picture.overlay().rail();
        for (int at = 0; count > 0 && at < box.nodes().length; at++) {
            int node = box.nodes()[at];
            boolean showsAll = Box.CELL_WIDTH * camera.scale() >= SMALLEST_MARK * (count + 2);
            boolean hasFault = lanes().hasFault(node, shown);
            if (showsAll || shown >= 0 || hasFault) {
                Rect cell = camera.pixels(box.cell(at)).grown(-Math.max(0.5, Box.CELL_WIDTH * camera.scale() * 0.04));
                for (int rail = 0; rail < count; rail++) {
                    if ((shown < 0 ? showsAll : rail == shown) && lanes().isOn(node, rail)) {
                        double width = shown < 0 ? cell.width() / count : cell.width();
                        double height = Math.max(2, cell.height() / 9);
                        surface.fillSmall(
                                cell.x() + (shown < 0 ? rail * width : 0),
                                cell.bottom() - height,
                                width,
                                height,
                                colour(rail));
                    }
                }
                if (hasFault) {
                    warn(cell);
                }
            }
        }
    }

    private void warn(Rect cell) {
        surface.outline(cell, 0, 2, Palette.DOWN);
        int side = (int) Math.min(12, cell.height() * 0.7);
        for (int row = 0; row < side; row++) {
            surface.fillSmall(cell.x(), cell.y() + row, side - row, 1, Palette.DOWN);
        }
    }
}
