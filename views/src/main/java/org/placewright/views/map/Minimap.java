package org.placewright.views.map;

import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Camera;
import org.placewright.model.picture.MapPainter;
import org.placewright.model.picture.Picture;
import org.placewright.views.common.Controls;

/** The whole map in a corner, with the part on show outlined. It appears when some of the map is out of sight. */
final class Minimap extends Pane {
    private static final double WIDTH = 180;
    private static final double HEIGHT = 112;

    private final MapModel map;
    private final RasterView canvas = new RasterView();
    private final Rectangle window = Controls.styled(new Rectangle(), "minimap-window");
    private @Nullable Picture painted;

    Minimap(MapModel map) {
        this.map = map;
        setId("minimap");
        getStyleClass().add("minimap");
        setPrefSize(WIDTH + 2, HEIGHT + 2);
        canvas.relocate(1, 1);
        getChildren().addAll(canvas, window);
        setOnMousePressed(this::goTo);
        setOnMouseDragged(this::goTo);
    }

    void update() {
        Rect bounds = map.layout().bounds();
        setVisible(bounds.width() > 0 && !map.camera().visible().grown(1).contains(bounds));
        if (isVisible()) {
            if (!map.picture().equals(painted)) {
                painted = map.picture();
                canvas.paint(WIDTH, HEIGHT, surface -> MapPainter.paint(map.picture(), camera(), surface));
            }
            Rect view = camera().pixels(map.camera().visible());
            window.setX(Math.max(1, Math.min(WIDTH - 4, view.x())));
            window.setY(Math.max(1, Math.min(HEIGHT - 4, view.y())));
            window.setWidth(Math.max(4, Math.min(WIDTH, view.right()) - window.getX()));
            window.setHeight(Math.max(4, Math.min(HEIGHT, view.bottom()) - window.getY()));
        }
    }

    private Camera camera() {
        return Camera.fitting(map.layout().bounds(), WIDTH, HEIGHT);
    }

    private void goTo(MouseEvent event) {
        map.moveTo(map.camera().centredOn(camera().mapX(event.getX()), camera().mapY(event.getY())));
    }
}
