package org.placewright.views.map;

import java.util.function.BiConsumer;
import org.placewright.model.layout.Rect;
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
