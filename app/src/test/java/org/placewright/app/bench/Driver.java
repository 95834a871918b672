package org.placewright.app.bench;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.event.Event;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuBar;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.stage.Stage;
import org.placewright.app.support.Processes;
import org.placewright.model.scheduler.Trace;
import org.placewright.model.scheduler.Workload;
import org.placewright.model.workspace.Location;
import org.placewright.views.common.Turns;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.map.MapView;
import org.placewright.views.shell.ConsoleWindow;
import org.placewright.views.shell.Opening;
import org.placewright.views.shell.Settings;

/** Opens the real console over the whole screen, and works its controls as a user would. */
final class Driver {
    private final Pulses pulses = new Pulses();
    private final Stage stage = new Stage();
    private final ConsoleWindow window;

    private Driver(Settings settings, Opening opening) {
        window = new ConsoleWindow(stage, settings, Optional.of(opening));
        stage.setX(0);
        stage.setY(0);
        stage.setWidth(Screen.WIDTH);
        stage.setHeight(Screen.HEIGHT);

        stage.show();
        pulses.start();
    }

    public static void main(String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        Settings settings = Settings.ofUser();
        Opening opening = Opening.of(Location.of(arguments[1]), settings);
        Platform.startup(() -> {});
        Driver driver = ask(() -> new Driver(settings, opening));
        driver.await(() -> driver.stage.getScene().lookup("#status") != null && Turns.isIdle());
        Frames.Scene scene = Frames.Scene.valueOf(arguments[0]);
        // As long as a user takes to reach for the mouse.
        driver.pulses.frames(scene == Frames.Scene.OPENING ? 0 : 120, frame -> {});
        switch (scene) {
            case OPENING ->
                driver.await(() -> driver.model().snapshot().jobs().isEmpty()
                        || !driver.find("jobs", TableView.class).getItems().isEmpty());
            case MOVING -> driver.move();
            case EDITING -> driver.edit();
            case BROWSING -> driver.browse();
        }
        System.exit(0);
    }

    private void move() {
        pulses.during("pan and zoom", this::roam);
        WorkspaceModel model = ask(this::model);
        Trace trace = new Workload(2_000, 0.9, 1).on(model.cluster());
        model.session()
                .call(workspace -> workspace.jobs().feed(trace))
                .thenCompose(fed ->
                        model.session().call(workspace -> workspace.jobs().advance(6 * 3600)))
                .join();
        act(() -> model.modeProperty().set(WorkspaceModel.Mode.SIMULATION));
        model.session().setSpeed(3600);
        pulses.during("pan and zoom while jobs start and end", this::roam);
    }

    /** From the whole map to single nodes and back, a little in each frame, with a drag round a circle at each of ten distances. */
    private void roam() {
        MapView view = ask(() -> find("map", MapView.class));
        Node target = ask(() -> view.getChildrenUnmodifiable().get(0));
        Point2D centre = ask(() -> view.localToScene(view.getWidth() / 2, view.getHeight() / 2));
        double wheel = Math.log(10 / ask(() -> view.model().camera().scale())) / Math.log(MapView.ZOOM_A_PIXEL) / 100;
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

    private void edit() {
        pulses.during("tagging all nodes, and checking", () -> {
            choose("select-all");
            act(() -> find("add-tag", TextField.class).setText("everything"));
            act(() -> find("add-tag", TextField.class).fireEvent(new ActionEvent()));
            await(() -> model().cluster().tag("everything").isPresent());
        });
        pulses.during("undoing that", () -> {
            choose("undo");
            await(() -> model().cluster().tags().isEmpty());
        });
        pulses.during("compiling sets, and checking", () -> {
            choose("select-nothing");
            choose("generate-sets");
            await(() -> window.sheets().isOpen() && Turns.isIdle());
            Label summary = ask(() -> find("sets-summary", Label.class));
            await(() -> summary.getText().contains("placement sets"));
            confirm();
        });
        pulses.during("exporting", () -> {
            choose("export");
            TextArea preview = ask(() -> find("export-text", TextArea.class));
            await(() -> !preview.getText().isEmpty());
            confirm();
        });
    }

    private void browse() {
        TableView<?> table = ask(() -> find("jobs", TableView.class));
        await(() -> table.getItems().size() > 100_000);
        pulses.during("scrolling the jobs", () -> {
            pulses.frames(120, frame -> scroll(table.lookup(".virtual-flow"), Point2D.ZERO, -40));
            pulses.frames(120, frame -> table.scrollTo(frame * table.getItems().size() / 120));
        });
        pulses.during("sorting and filtering the jobs", () -> {
            act(() -> sortByRequest(table));
            for (String search : List.of("user:user17", "state:completed 64", "tasks", "nothing", "")) {
                for (int typed = 0; typed <= search.length(); typed++) {
                    String text = search.substring(0, typed);
                    act(() -> find("job-search", TextField.class).setText(text));
                }
                pulses.frames(45, frame -> {});
                await(() -> model().pendingProperty().get() == 0);
            }
        });
    }

    private static <R> void sortByRequest(TableView<R> table) {
        table.getSortOrder()
                .setAll(table.getColumns().filtered(column -> column.getText().equals("Request")));
    }

    private void confirm() {
        act(() -> find("sheet-confirm", Button.class).fire());
        await(() -> !window.sheets().isOpen());
    }

    private void choose(String item) {
        act(() -> ((MenuBar) stage.getScene().lookup(".menu-bar"))
                .getMenus().stream()
                        .flatMap(menu -> menu.getItems().stream())
                        .filter(one -> ("menu-" + item).equals(one.getId()))
                        .findFirst()
                        .orElseThrow()
                        .fire());
    }

    private WorkspaceModel model() {
        return window.model().orElseThrow();
    }

    private <N extends Node> N find(String id, Class<N> type) {
        return type.cast(stage.getScene().lookup("#" + id));
    }

    /** Each action is a tenth of a second after the last, as from a quick hand. */
    private void act(Runnable action) {
        Platform.runLater(action);
        pulses.frames(6, frame -> {});
        await(Turns::isIdle);
    }

    private void await(Supplier<Boolean> condition) {
        Processes.await(() -> "the console", () -> ask(condition));
    }

    private static <T> T ask(Supplier<T> question) {
        return CompletableFuture.supplyAsync(question, Platform::runLater).join();
    }
}
