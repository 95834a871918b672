package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.stage.Stage;
import javafx.stage.StageStyle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Colouring;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Sheets;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.map.MapModel;
import org.placewright.views.map.MapView;
import org.placewright.views.map.ViewImage;
import org.placewright.views.navigation.Panel;
import org.placewright.views.shell.ConsolePreferences;
import org.placewright.views.shell.ConsoleWindow;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/**
 * Drives the real window with a robot's mouse and keyboard, at 1366 x 768. It needs no display unless the property
 * {@code placewright.display} asks for the real one. An uncaught failure or a CSS warning fails the test.
 */
abstract class WindowTestBase {
    private static final Logger TOOLKIT_LOG = Logger.getLogger("javafx");

    @TempDir
    Path folder;

    FxRobot robot;
    ConsoleWindow window;
    Stage stage;
    private final List<String> complaints = new CopyOnWriteArrayList<>();
    private final Handler listener = new StreamHandler() {
        @Override
        public synchronized void publish(LogRecord entry) {
            if (entry.getLevel().intValue() >= Level.WARNING.intValue()
                    && !entry.getMessage().startsWith("Unsupported JavaFX")) {
                complaints.add(entry.getMessage());
            }
        }
    };

    @BeforeAll
    static void startToolkit() throws TimeoutException {
        Prerequisites.library("libpangoft2");
        Prerequisites.font();
        if (!Boolean.getBoolean("placewright.display")) {
            Map.of("testfx.headless", "true", "headless.geometry", "1920x1080-32")
                    .forEach(System::setProperty);
        }
        Map.of(
                        "testfx.robot",
                        "glass",
                        "prism.order",
                        "sw",
                        "testfx.robot.move_max_count",
                        "6",
                        "testfx.setup.timeout",
                        "120000")
                .forEach(System::setProperty);
        FxToolkit.registerPrimaryStage();
    }

    @BeforeEach
    void openWindow() {
        TOOLKIT_LOG.addHandler(listener);
        robot = new FxRobot();
        robot.interact(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
                StringWriter trace = new StringWriter();
                failure.printStackTrace(new PrintWriter(trace));
                complaints.add(trace.toString());
            });
            showWindow();
        });
    }

    void showWindow() {
        stage = new Stage(StageStyle.UNDECORATED);
        ConsolePreferences preferences = new ConsolePreferences(folder);
        preferences.put("window", preferences.get("window").orElse("1366x768"));
        window = new ConsoleWindow(stage, preferences, Optional.empty());
        stage.setX(0);
        stage.setY(0);
        stage.show();
        stage.requestFocus();
        robot.targetWindow(stage);
    }

    @AfterEach
    void closeWindow() throws Exception {
        screenshot("last-" + getClass().getSimpleName());
        robot.release(new KeyCode[0]).release(new MouseButton[0]);
        FxToolkit.setupFixture(() -> {
            stage.close();
            window.shutDown();
            return window;
        });
        TOOLKIT_LOG.removeHandler(listener);
        assertThat(complaints).isEmpty();
    }

    <T> T read(Callable<T> query) {
        return WaitForAsyncUtils.waitForAsyncFx(120_000, query);
    }

    WorkspaceModel model() {
        return read(() -> window.model().orElseThrow());
    }

    Cluster cluster() {
        return read(() -> window.model().orElseThrow().cluster());
    }

    String lit() {
        return read(() -> HostList.fold(window.model().orElseThrow().highlightedNames()));
    }

    void await(String what, Callable<Boolean> condition) {
        Processes.await(() -> what + "; complaints: " + complaints, () -> read(condition));
    }

    /** Waits for the workspace's answers, and for the window to show them. */
    void settle() {
        await(
                "the workspace",
                () -> window.model()
                        .map(model -> model.pendingProperty().get() == 0
                                && model.underWay().isEmpty())
                        .orElse(true));
        robot.interact(() -> {
            stage.getScene().getRoot().applyCss();
            stage.getScene().getRoot().layout();
        });
    }

    void open(Location location) {
        Optional<WorkspaceModel> before = read(window::model);
        robot.interact(() -> window.open(location));
        await("the workspace to open", () -> !window.model().equals(before));
        settle();
    }

    /** As a new start of the console. */
    void restart() {
        robot.interact(stage::close);
        read(() -> {
            window.shutDown();
            return window;
        });
        robot.interact(this::showWindow);
    }

    void resize(int width, int height) {
        robot.interact(() -> {
            stage.setWidth(width);
            stage.setHeight(height);
        });
        await(
                "the new size",
                () -> stage.getScene().getWidth() == width && stage.getScene().getHeight() == height);
        settle();
    }

    void show(Panel panel) {
        click("page-" + Words.of(panel.page()));
        if (panel.page().panels().size() > 1) {
            click("tab-" + Words.of(panel));
        }
    }

    void select(Focus focus) {
        robot.interact(() -> window.model().orElseThrow().select(focus));
        settle();
    }

    /** Each line of a table, with bars between its cells. */
    List<String> lines(String id) {
        settle();
        TableView<?> table = find(id, TableView.class);
        return read(() -> IntStream.range(0, table.getItems().size())
                .mapToObj(row -> table.getColumns().stream()
                        .map(column -> String.valueOf(column.getCellData(row)))
                        .collect(Collectors.joining("|")))
                .toList());
    }

    /** All the texts of the labels within a node. */
    String texts(String id) {
        settle();
        Node within = find(id, Node.class);
        return read(() -> within.lookupAll("*").stream()
                .filter(node -> node instanceof Labeled && isShown(node))
                .map(node -> ((Labeled) node).getText())
                .collect(Collectors.joining("\n")));
    }

    String clipboard() {
        settle();
        return read(() -> Clipboard.getSystemClipboard().getString());
    }

    void colourBy(Colouring.Mode mode) {
        ComboBox<?> box = find("colour", ComboBox.class);
        robot.interact(() ->
                box.getSelectionModel().select(List.of(Colouring.Mode.values()).indexOf(mode)));
        settle();
    }

    /** The one that can be used: in the sheet, if one is open. */
    <N extends Node> N find(String id, Class<N> type) {
        Callable<Optional<N>> search = () -> stage.getScene().getRoot().lookupAll("#" + id).stream()
                .filter(node -> !node.isDisabled() && !Sheets.covers(node) && isShown(node))
                .map(type::cast)
                .findFirst();
        await("#" + id, () -> search.call().isPresent());
        return read(search).orElseThrow();
    }

    static boolean isShown(Node node) {
        return node == null || (node.isVisible() && isShown(node.getParent()));
    }

    void click(String id) {
        settle();
        Node target = find(id, Node.class);
        robot.interact(() -> scrollIntoView(target));
        robot.clickOn(target, org.testfx.robot.Motion.DIRECT);
        settle();
    }

    void clickText(String within, String text) {
        settle();
        robot.clickOn(placeOf(within, text));
        settle();
    }

    /** A place, since the robot would follow a table's cell when new lines give it to another row. */
    Point2D placeOf(String within, String text) {
        Node parent = find(within, Node.class);
        return read(() -> robot.point(robot.from(parent)
                        .lookup(text)
                        .match(WindowTestBase::isShown)
                        .<Node>query())
                .query());
    }

    void press(KeyCode... keys) {
        robot.push(keys);
        settle();
    }

    /** Replaces the text of a field. */
    void type(String id, String text) {
        click(id);
        robot.push(KeyCode.CONTROL, KeyCode.A).push(KeyCode.BACK_SPACE);
        write(text);
    }

    /** The same key events as the robot's own, which waits some 50 ms after each. */
    void write(String text) {
        text.chars()
                .mapToObj(Character::toString)
                .forEach(character -> Platform.runLater(() -> Event.fireEvent(
                        stage.getScene().getFocusOwner(),
                        new KeyEvent(
                                KeyEvent.KEY_TYPED, character, "", KeyCode.UNDEFINED, false, false, false, false))));
        WaitForAsyncUtils.waitForFxEvents();
    }

    void enter(String id, String text) {
        type(id, text);
        press(KeyCode.ENTER);
    }

    /** Steps through a combo box with the arrow keys. */
    void choose(String id, int index) {
        ComboBox<?> box = find(id, ComboBox.class);
        robot.interact(box::requestFocus);
        int steps = index - read(() -> box.getSelectionModel().getSelectedIndex());
        IntStream.range(0, Math.abs(steps)).forEach(step -> press(steps > 0 ? KeyCode.DOWN : KeyCode.UP));
    }

    void confirm() {
        click("sheet-confirm");
        await("the sheet to close", () -> !window.sheets().isOpen());
        settle();
    }

    String text(String id) {
        Control control = find(id, Control.class);
        return read(() -> control instanceof Labeled label ? label.getText() : ((TextInputControl) control).getText());
    }

    void awaitText(String id, String part) {
        Processes.await(
                () -> "'" + part + "' in #" + id + ", which has '" + text(id) + "'", () -> text(id).contains(part));
    }

    MapModel map() {
        return find("map", MapView.class).model();
    }

    Point2D onMap(double x, double y) {
        MapView view = find("map", MapView.class);
        return read(() -> view.localToScreen(x, y));
    }

    Point2D onNode(String name) {
        MapModel map = map();
        Rect cell = read(() -> map.camera()
                .pixels(map.layout()
                        .cellsOf(map.workspace().cluster().select(name))
                        .get(0)));
        return onMap(cell.centreX(), cell.centreY());
    }

    Point2D onSwitch(String name) {
        MapModel map = map();
        Rect box = read(
                () -> map.camera().pixels(map.layout().box(name).orElseThrow().bounds()));
        return onMap(box.centreX(), box.y() + 4);
    }

    void drag(Point2D from, Point2D to) {
        robot.moveTo(from).press(MouseButton.PRIMARY).moveTo(to).release(MouseButton.PRIMARY);
        settle();
    }

    /** Into target/screens, for looking at. */
    void screenshot(String name) {
        Image image = read(() -> stage.getScene().snapshot(null));
        int width = (int) image.getWidth();
        int[] pixels = new int[width * (int) image.getHeight()];
        image.getPixelReader()
                .getPixels(0, 0, width, (int) image.getHeight(), PixelFormat.getIntArgbInstance(), pixels, 0, width);
        SafeFiles.write(Path.of("target", "screens", name + ".png"), ViewImage.encode(pixels, width));
    }

    /** Saves a picture, and returns what is wrong with its words. */
    List<String> look(String name) {
        settle();
        // A column is widened after the frame that shows a long cell.
        WaitForAsyncUtils.waitForFxEvents(2);
        settle();
        screenshot(name);
        return read(() -> Legibility.faults(stage.getScene())).stream()
                .map(fault -> name + ": " + fault)
                .toList();
    }

    static void scrollIntoView(Node target) {
        for (Parent parent = target.getParent(); parent != null; parent = parent.getParent()) {
            if (parent instanceof ScrollPane pane) {
                double hidden = pane.getContent().getLayoutBounds().getHeight()
                        - pane.getViewportBounds().getHeight();
                double y = pane.getContent()
                        .sceneToLocal(target.localToScene(0, 0))
                        .getY();
                pane.setVvalue(hidden <= 0 ? 0 : Math.max(0, Math.min(1, (y - 60) / hidden)));
                pane.layout();
            }
        }
    }
}
