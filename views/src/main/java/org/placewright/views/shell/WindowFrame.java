package org.placewright.views.shell;

import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** The window's scene, at the size that the user last gave it, as far as today's screen allows. */
final class WindowFrame {
    private static final double MIN_WIDTH = 1024;
    private static final double MIN_HEIGHT = 600;

    private WindowFrame() {}

    static Scene install(Stage stage, Parent root, ConsolePreferences settings) {
        Rectangle2D desktop = Screen.getPrimary().getVisualBounds();
        ConsolePreferences.WindowSize first = settings.windowSize()
                .orElse(new ConsolePreferences.WindowSize(
                        Math.max(1366, desktop.getWidth() * 0.85), Math.max(768, desktop.getHeight() * 0.85), false));
        Scene scene = new Scene(
                root,
                Math.min(desktop.getWidth(), Math.max(MIN_WIDTH, first.width())),
                Math.min(desktop.getHeight(), Math.max(MIN_HEIGHT, first.height())));
        Stream.of("bridge", "console")
                .forEach(name -> scene.getStylesheets()
                        .add(Objects.requireNonNull(
                                        WindowFrame.class.getResource("/org/placewright/styles/" + name + ".css"))
                                .toExternalForm()));
        stage.getIcons()
                .add(new Image(Objects.requireNonNull(
                        WindowFrame.class.getResourceAsStream("/org/placewright/icons/placewright.png"))));
        stage.setScene(scene);
        stage.setMinWidth(Math.min(MIN_WIDTH, desktop.getWidth()));
        stage.setMinHeight(Math.min(MIN_HEIGHT, desktop.getHeight()));
        stage.setMaximized(first.maximised());
        stage.addEventHandler(
                WindowEvent.WINDOW_HIDING,
                event -> settings.setWindowSize(
                        stage.isMaximized()
                                ? new ConsolePreferences.WindowSize(first.width(), first.height(), true)
                                : new ConsolePreferences.WindowSize(scene.getWidth(), scene.getHeight(), false)));
        return scene;
    }
}
