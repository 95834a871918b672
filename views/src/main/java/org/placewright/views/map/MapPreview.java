package org.placewright.views.map;

import org.placewright.model.picture.Camera;
import javafx.scene.canvas.Canvas;
import org.placewright.model.picture.MapPainter;
import org.placewright.model.picture.Picture;
import javafx.scene.layout.StackPane;

/** A whole cluster, fitted into a fixed area, to look at before it is opened. */
public final class MapPreview extends StackPane {
    private final Canvas canvas;
    private final CanvasSurface surface;

    public MapPreview(double width, double height) {
        canvas = new Canvas(width, height);
        surface = new CanvasSurface(canvas);
        setId("preview");
        getStyleClass().add("preview");
        getChildren().add(canvas);
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    }

    public void show(Picture picture) { MapPainter.paint(picture, Camera.fitting(picture.layout().bounds(), canvas.getWidth(), canvas.getHeight()), surface.cleared()); }

    public void clear() { surface.cleared(); }
}
