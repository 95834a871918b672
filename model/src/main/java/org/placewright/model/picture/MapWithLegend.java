package org.placewright.model.picture;

import java.util.ArrayList;
import java.util.List;
import org.placewright.model.layout.Rect;
import org.placewright.model.text.Words;

/** A view of the map with its legend below it, for a file. */
public record MapWithLegend(Picture picture, Camera camera) {
    private static final double ROW = 22;
    private static final double TEXT = 12;
    private static final double MARGIN = 16;

    /** The whole map, large enough for every node to have a cell. */
    public static MapWithLegend ofWholeMap(Picture picture) {
        Rect bounds = picture.layout().bounds();
        double scale = Math.max(0.5, Math.min(5, 1600 / Math.max(1, bounds.width())));
        return new MapWithLegend(
                picture,
                Camera.fitting(
                        bounds,
                        Math.max(480, Math.ceil(bounds.width() * scale) + 2 * MARGIN),
                        Math.ceil(bounds.height() * scale) + 2 * MARGIN));
    }

    public double height() {
        return swatches().stream().mapToDouble(Rect::bottom).max().orElse(camera.height()) + MARGIN / 2;
    }

    private double legendTop() {
        return camera.height() + MARGIN / 2 + (picture.overlay().note().isEmpty() ? 0 : ROW);
    }

    public void paint(Surface surface) {
        MapPainter.paint(picture, camera, surface);
        surface.fill(
                new Rect(0, camera.height(), camera.width(), height() - camera.height()),
                0,
                picture.palette().box());
        if (!picture.overlay().note().isEmpty()) {
            surface.text(
                    picture.overlay().note(),
                    MARGIN,
                    camera.height() + MARGIN,
                    TEXT,
                    Surface.Align.LEFT,
                    picture.palette().mutedText());
        }
        List<Rect> swatches = swatches();
        for (int i = 0; i < swatches.size(); i++) {
            Colouring.Entry entry = picture.colouring().legend().get(i);
            Rect swatch = swatches.get(i);
            surface.fill(swatch, 2, entry.colour());
            NodePainter.mark(surface, entry.mark(), swatch, entry.colour());
            surface.text(
                    label(entry),
                    swatch.right() + 6,
                    swatch.centreY(),
                    TEXT,
                    Surface.Align.LEFT,
                    picture.palette().text());
        }
    }

    private List<Rect> swatches() {
        List<Rect> swatches = new ArrayList<>();
        double x = MARGIN;
        double y = legendTop();
        for (Colouring.Entry entry : picture.colouring().legend()) {
            double width = 2 * ROW + Labels.width(label(entry), TEXT);
            if (x > MARGIN && x + width > camera.width()) {
                x = MARGIN;
                y += ROW;
            }
            swatches.add(new Rect(x, y, 14, 14));
            x += width;
        }
        return swatches;
    }

    private static String label(Colouring.Entry entry) {
        return entry.label() + " (" + Words.number(entry.nodes().size()) + ")";
    }
}
