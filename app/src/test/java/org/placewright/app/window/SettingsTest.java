package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.placewright.app.Main;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;
import org.placewright.app.support.Xvfb;
import org.placewright.model.picture.Palette;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.common.Focus;
import org.placewright.views.navigation.Panel;

class SettingsTest extends WindowTestBase {
    @Test
    void theSizeThePanesTheColumnsTheThemeAndWhatWasOpenComeBack() {
        open(new Location.OfSample(Sample.CUBE_16));
        press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.D);
        resize(1200, 650);
        Node inspector = find("inspector", Node.class);
        Point2D edge = read(() -> inspector.localToScreen(-1, 200));
        drag(edge, edge.subtract(70, 0));
        double width = widthOf("inspector");
        show(Panel.NODES);
        click("node-table-columns");
        robot.clickOn(robot.lookup(".context-menu").lookup("Switch").<Node>query());
        settle();
        TableView<?> table = find("node-table", TableView.class);
        robot.interact(() -> widenFirstColumn(table));
        List<String> columns = columnsOf(table);

        restart();

        assertThat(read(() ->
                        List.of(stage.getScene().getWidth(), stage.getScene().getHeight())))
                .containsExactly(1200.0, 650.0);
        assertThat(read(window::palette)).isEqualTo(Palette.DARK);
        clickText("welcome", folder.resolve("cube-16.db").toString());
        assertThat(widthOf("inspector")).isGreaterThan(360).isBetween(width - 2, width + 2);
        show(Panel.NODES);
        assertThat(columnsOf(find("node-table", TableView.class)))
                .isEqualTo(columns)
                .noneMatch(column -> column.startsWith("Switch"));
    }

    @Test
    void aPageInAWindowOfItsOwnSharesTheSelectionAndClosesWithTheWorkspace() {
        open(new Location.OfSample(Sample.CUBE_16));
        show(Panel.NODES);
        click("own-window");
        Window own = robot.window("Nodes of cube-16.*");
        settle();
        select(new Focus.Nodes(List.of("n202")));

        assertThat(read(() -> ((TableView<?>) own.getScene().lookup("#node-table"))
                        .getSelectionModel()
                        .getSelectedIndex()))
                .isEqualTo(3);
        assertThat(read(() -> ((Label) own.getScene().lookup("#inspector-title")).getText()))
                .isEqualTo("n202");
        open(new Location.OfSample(Sample.TAGGED_LAB));
        assertThat(read(own::isShowing)).isFalse();
    }

    @Test
    void underAWindowManagerItFirstTakesMostOfTheScreen() throws IOException {
        Prerequisites.program("xwininfo");
        try (Xvfb display = new Xvfb("1920x1080")) {
            ProcessBuilder launch = display.showing(
                            new ProcessBuilder(Processes.java(Processes.SHORT_LIVED, Main.class)))
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile());
            Stream.of("CONFIG", "DATA", "STATE", "CACHE")
                    .forEach(kind -> launch.environment()
                            .put("XDG_" + kind + "_HOME", folder.resolve(kind).toString()));
            Process manager = display.showing(new ProcessBuilder(Prerequisites.program("openbox")))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Process console = launch.start();
            try {
                // The size is saved once it has settled.
                Processes.await(
                        () -> "the saved size",
                        () -> Files.exists(folder.resolve("CONFIG/placewright/settings.properties")));
                Matcher size = Pattern.compile("Width: (\\d+)\\s+Height: (\\d+)")
                        .matcher(Processes.output(launch.environment(), "xwininfo", "-name", "Placewright"));
                assertThat(size.find()).isTrue();
                assertThat(Integer.parseInt(size.group(1))).isGreaterThanOrEqualTo(1920 * 8 / 10);
                assertThat(Integer.parseInt(size.group(2))).isGreaterThanOrEqualTo(1080 * 8 / 10);
            } finally {
                Stream.of(console, manager).forEach(Processes::stop);
            }
        }
    }

    private double widthOf(String id) {
        return read(find(id, Region.class)::getWidth);
    }

    private List<String> columnsOf(TableView<?> table) {
        return read(() -> table.getColumns().stream()
                .map(column -> column.getText() + " " + column.getWidth())
                .toList());
    }

    private static <R> void widenFirstColumn(TableView<R> table) {
        table.resizeColumn(table.getColumns().get(0), 55);
    }
}
