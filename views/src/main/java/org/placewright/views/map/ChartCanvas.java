package org.placewright.views.map;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Plot;
import org.placewright.model.picture.Surface;

/** A canvas that fills its place, and is painted again in the next layout pass after a change. */
public final class ChartCanvas extends javafx.scene.layout.Region {
    private final RasterView canvas = new RasterView();
    private Rect painted = new Rect(0, 0, 0, 0);
    private BiConsumer<Surface, Rect> painter = (any, area) -> {};
    private boolean stale;

    public ChartCanvas(String id, String name) {
        setId(id);
        setAccessibleText(name);
        setMinSize(0, 0);
        setPrefSize(300, 100);
        canvas.setManaged(false);
        getChildren().add(canvas);
    }

    public void show(BiConsumer<Surface, Rect> value) {
        painter = value;
        stale = true;
        requestLayout();
    }

    /** Side by side, in rows of so many. */
    public void show(List<Plot> plots, int columns, Palette palette) {
        int rows = (plots.size() + columns - 1) / columns;
        show((on, area) -> IntStream.range(0, plots.size()).forEach(at -> {
            int row = at / columns;
            plots.get(at)
                    .paint(
                            on,
                            new Rect(
                                            area.width() / columns * (at % columns),
                                            area.height() / rows * row,
                                            area.width() / columns,
                                            area.height() / rows)
                                    .grown(-4),
                            palette);
        }));
    }

    public Rect area() {
        return new Rect(0, 0, getWidth(), getHeight());
    }

    @Override
    protected void layoutChildren() {
        if (stale || !painted.equals(area())) {
            stale = false;
            painted = area();
            canvas.paintOnClear(getWidth(), getHeight(), surface -> painter.accept(surface, painted));
        }
    }
}
