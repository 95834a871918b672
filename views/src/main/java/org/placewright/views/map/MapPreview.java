package org.placewright.views.map;

import javafx.scene.layout.StackPane;
import org.placewright.model.picture.Camera;
import org.placewright.model.picture.MapPainter;
import org.placewright.model.picture.Picture;

/** A whole cluster, fitted into a fixed area, to look at before it is opened. */
public final class MapPreview extends StackPane {
    private final RasterView canvas = new RasterView();
    private final double width;
    private final double height;

    public MapPreview(double width, double height) {
        this.width = width;
        this.height = height;
        setId("preview");
        getStyleClass().add("preview");
        getChildren().add(canvas);
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        clear();
    }

    public void show(Picture picture) {
        canvas.paint(
                width,
                height,
                surface -> MapPainter.paint(
                        picture, Camera.fitting(picture.layout().bounds(), width, height), surface));
    }

    public void clear() {
        canvas.paintOnClear(width, height, surface -> {});
    }
}
