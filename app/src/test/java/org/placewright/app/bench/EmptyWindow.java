package org.placewright.app.bench;

import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.paint.Color;
import javafx.stage.Stage;

/** The least that JavaFX can show, as large as the console. */
final class EmptyWindow {
    static final int COLOUR = 0x336699;

    private EmptyWindow() {}

    public static void main(String[] arguments) {
        Platform.startup(() -> {
            Stage stage = new Stage();
            stage.setScene(new Scene(
                    new Group(),
                    0.85 * Screen.WIDTH,
                    0.85 * Screen.HEIGHT,
                    Color.rgb(COLOUR >> 16, COLOUR >> 8 & 255, COLOUR & 255)));
            stage.show();
        });
    }
}
