package org.placewright.views.map;

import javafx.scene.canvas.Canvas;
import javafx.scene.layout.StackPane;
import org.placewright.model.picture.Camera;
import org.placewright.model.picture.MapPainter;
import org.placewright.model.picture.Picture;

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

    public void show(Picture picture) {
        MapPainter.paint(
                picture,
                Camera.fitting(picture.layout().bounds(), canvas.getWidth(), canvas.getHeight()),
                surface.cleared());
    }

    public void clear() {
        surface.cleared();
    }
}
