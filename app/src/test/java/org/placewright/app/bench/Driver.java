package org.placewright.app.bench;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.stage.Stage;
import org.placewright.app.support.Processes;
import org.placewright.model.replay.GeneratedWorkload;
import org.placewright.model.replay.Trace;
import org.placewright.model.workspace.Location;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.map.MapView;
import org.placewright.views.navigation.Panel;
import org.placewright.views.shell.ConsolePreferences;
import org.placewright.views.shell.ConsoleWindow;

/** Opens the real console over the whole screen, and works its controls as a user would. */
final class Driver {
    final FrameTimer pulses = new FrameTimer();
    private final Stage stage = new Stage();
    private final ConsoleWindow window;

    private Driver(Location location) {
        window = new ConsoleWindow(stage, ConsolePreferences.ofUser(), Optional.of(location));
        stage.setX(0);
        stage.setY(0);
        stage.setWidth(Screen.WIDTH);
        stage.setHeight(Screen.HEIGHT);

        stage.show();
        pulses.start();
    }

    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        Platform.startup(() -> {});
        Driver driver = ask(() -> new Driver(Location.of(arguments[1])));
        driver.await(driver::isUsable);
        // A frame begins only when the one before it is on the screen.
        driver.pulses.frames(1, frame -> {});
        switch (Frames.Scene.valueOf(arguments[0])) {
            case MOVING -> driver.move();
            case RAILS -> driver.roamOver("Selene", Panel.MAP, "map");
            case RACKS -> {
                driver.roamOver("the fronts of 400 racks", Panel.RACKS, "racks");
                Platform.runLater(
                        () -> driver.find("racks-floor", ToggleButton.class).fire());
                driver.roamOver("the floor of 400 racks", Panel.RACKS, "racks");
            }
            case PAGES -> new PageTurning(driver).run();
            case OPENING -> driver.listAnyJobs();
        }
        System.exit(0);
    }

    /** The first page and all controls are there, and the page is filled. */
    boolean isUsable() {
        return window.model().isPresent()
                && model().pendingProperty().get() == 0
                && model().underWay().isEmpty();
    }

    private void listAnyJobs() {
        if (!ask(() -> model().snapshot().jobs().isEmpty())) {
            Platform.runLater(() -> model().navigation().show(Panel.JOBS));
            await(this::isUsable);
            pulses.frames(1, frame -> {});
        }
    }

    private void move() {
        // As long as a user takes to reach for the mouse.
        pulses.frames(120, frame -> {});
        pulses.during("pan and zoom", () -> roam("map"));
        WorkspaceModel model = ask(this::model);
        Trace trace = new GeneratedWorkload(2_000, 0.9, 1).on(model.cluster());
        model.session()
                .call(workspace -> workspace.jobs().feed(trace))
                .thenCompose(fed ->
                        model.session().call(workspace -> workspace.jobs().advance(6 * 3600)))
                .join();
        Platform.runLater(() -> model.modeProperty().set(WorkspaceModel.Mode.SIMULATION));
        model.session().setSpeed(3600);
        pulses.during("pan and zoom while jobs start and end", () -> roam("map"));
    }

    private void roamOver(String what, Panel panel, String id) {
        Platform.runLater(() -> model().navigation().show(panel));
        pulses.frames(120, frame -> {});
        await(this::isUsable);
        pulses.during("pan and zoom on " + what, () -> roam(id));
    }

    /** From the whole map to single nodes and back, a little in each frame, with a drag round a circle at each of ten distances. */
    private void roam(String id) {
        MapView view = ask(() -> find(id, MapView.class));
        Node target = ask(() -> view.getChildrenUnmodifiable().get(0));
        Point2D centre = ask(() -> view.localToScene(view.getWidth() / 2, view.getHeight() / 2));
        double wheel = Math.log(10 / ask(() -> view.model().camera().scale())) / Math.log(MapView.ZOOM_PER_PIXEL) / 100;
        for (int distance = 0; distance < 10; distance++) {
            pulses.frames(10, frame -> scroll(target, centre, wheel));
            pulses.frames(
                    61,
                    frame -> Event.fireEvent(
                            target,
                            new MouseEvent(
                                    frame == 0
                                            ? MouseEvent.MOUSE_PRESSED
                                            : frame == 60 ? MouseEvent.MOUSE_RELEASED : MouseEvent.MOUSE_DRAGGED,
                                    centre.getX() + 200 * Math.sin(frame * Math.PI / 30),
                                    centre.getY() + 100 - 100 * Math.cos(frame * Math.PI / 30),
                                    0,
                                    0,
                                    MouseButton.MIDDLE,
                                    1,
                                    false,
                                    false,
                                    false,
                                    false,
                                    false,
                                    true,
                                    false,
                                    false,
                                    false,
                                    false,
                                    null)));
        }
        pulses.frames(100, frame -> scroll(target, centre, -wheel));
    }

    private static void scroll(Node target, Point2D at, double pixels) {
        Event.fireEvent(
                target,
                new ScrollEvent(
                        ScrollEvent.SCROLL,
                        at.getX(),
                        at.getY(),
                        0,
                        0,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        0,
                        pixels,
                        0,
                        pixels,
                        ScrollEvent.HorizontalTextScrollUnits.NONE,
                        0,
                        ScrollEvent.VerticalTextScrollUnits.NONE,
                        0,
                        0,
                        null));
    }

    WorkspaceModel model() {
        return window.model().orElseThrow();
    }

    <N extends Node> N find(String id, Class<N> type) {
        return type.cast(stage.getScene().lookup("#" + id));
    }

    void await(Supplier<Boolean> condition) {
        Processes.await(() -> "the console", () -> ask(condition));
    }

    static <T> T ask(Supplier<T> question) {
        return CompletableFuture.supplyAsync(question, Platform::runLater).join();
    }
}
