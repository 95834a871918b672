package org.placewright.views.shell;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Remembered;

/** A window's scene, at the size that the user last gave it, as far as today's screen allows. */
final class WindowFrame {
    private static final double MIN_WIDTH = 1024;
    private static final double MIN_HEIGHT = 600;

    private static final double GTKS_SIDE = 200;

    private WindowFrame() {}

    /** @param share how much of the screen's width and height it takes the first time */
    static Scene install(Stage stage, Parent root, Remembered remembered, String key, double share) {
        Rectangle2D desktop = Screen.getPrimary().getVisualBounds();
        List<Double> wanted = remembered
                .get(key)
                .filter(text -> text.matches("\\d{1,5}x\\d{1,5}"))
                .map(text -> Stream.of(text.split("x", -1)).map(Double::valueOf).toList())
                .orElse(List.of(
                        Math.max(1366, desktop.getWidth() * share), Math.max(768, desktop.getHeight() * share)));
        Scene scene = new Scene(root);
        Stream.of("bridge", "console", "pages")
                .forEach(name -> scene.getStylesheets()
                        .add(Objects.requireNonNull(
                                        WindowFrame.class.getResource("/org/placewright/styles/" + name + ".css"))
                                .toExternalForm()));
        stage.getIcons()
                .add(new Image(Objects.requireNonNull(
                        WindowFrame.class.getResourceAsStream("/org/placewright/icons/placewright.png"))));
        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> openMenuOnItsKey(scene, event));
        stage.setScene(scene);
        Runnable size = () -> {
            stage.setWidth(Math.min(desktop.getWidth(), Math.max(MIN_WIDTH, wanted.get(0))));
            stage.setHeight(Math.min(desktop.getHeight(), Math.max(MIN_HEIGHT, wanted.get(1))));
            stage.setX(desktop.getMinX() + (desktop.getWidth() - stage.getWidth()) / 2);
            stage.setY(desktop.getMinY() + (desktop.getHeight() - stage.getHeight()) / 2);
        };
        size.run();
        // Under a window manager, JavaFX may take the size with which GTK creates every window for the user's wish.
        Stream.of(stage.widthProperty(), stage.heightProperty())
                .forEach(side -> Controls.onChange(side, () -> {
                    if (stage.getMinWidth() == 0 && side.get() < GTKS_SIDE * 1.5) {
                        Platform.runLater(size);
                    }
                }));
        stage.setMaximized(remembered.flag(key + ".maximised", false));

        // A window that is being maximised may grow before it says so, and so its size is noted once it has settled.
        Runnable note = () -> {
            remembered.put(key + ".maximised", Boolean.toString(stage.isMaximized()));
            if (!stage.isMaximized()) {
                remembered.put(key, Math.round(stage.getWidth()) + "x" + Math.round(stage.getHeight()));
            }
        };
        PauseTransition settling = new PauseTransition(javafx.util.Duration.seconds(1));
        settling.setOnFinished(event -> {
            // Any sooner, the least size would hide GTK's.
            stage.setMinWidth(Math.min(MIN_WIDTH, desktop.getWidth()));
            stage.setMinHeight(Math.min(MIN_HEIGHT, desktop.getHeight()));
            note.run();
        });
        stage.addEventHandler(WindowEvent.WINDOW_SHOWN, event -> settling.playFromStart());
        Stream.of(stage.widthProperty(), stage.heightProperty(), stage.maximizedProperty())
                .forEach(source -> Controls.onChange(source, settling::playFromStart));
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> {
            settling.stop();
            note.run();
        });
        return scene;
    }

    /** JavaFX does this by itself only on Windows. */
    private static void openMenuOnItsKey(Scene scene, KeyEvent event) {
        Node owner = scene.getFocusOwner();
        if (owner != null
                && (event.getCode() == KeyCode.CONTEXT_MENU
                        || (event.getCode() == KeyCode.F10 && event.isShiftDown()))) {
            event.consume();
            Point2D middle = new Point2D(
                    owner.getLayoutBounds().getCenterX(),
                    owner.getLayoutBounds().getCenterY());
            Point2D inScene = owner.localToScene(middle);
            Point2D onScreen = owner.localToScreen(middle);
            owner.fireEvent(new ContextMenuEvent(
                    ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                    inScene.getX(),
                    inScene.getY(),
                    onScreen.getX(),
                    onScreen.getY(),
                    true,
                    null));
        }
    }
}
