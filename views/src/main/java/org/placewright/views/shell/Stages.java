package org.placewright.views.shell;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.placewright.views.common.Controls;

/**
 * Fills the parts of a screen one a frame. Controls take long to build the first time, and so the map, which needs none, is on
 * show and answers the mouse well before the last of them.
 */
final class Stages {
    private final Deque<Runnable> steps = new ArrayDeque<>();

    /** A place that the part will fill, of the height that it will have at least. */
    Region later(double height, Supplier<? extends Node> part) {
        StackPane place = new StackPane();
        place.setMinWidth(0);
        place.setMinHeight(height);
        then(() -> {
            place.getChildren().add(part.get());
            place.setMinHeight(height == 0 ? 0 : Region.USE_PREF_SIZE);
        });
        return place;
    }

    void then(Runnable step) {
        steps.add(step);
    }

    /** Stops early if the screen is taken off its scene. */
    void start(Node screen, Scene scene) {
        Controls.afterNextFrame(scene, () -> {
            if (screen.getScene() != null && !steps.isEmpty()) {
                steps.remove().run();
                start(screen, scene);
            }
        });
    }
}
