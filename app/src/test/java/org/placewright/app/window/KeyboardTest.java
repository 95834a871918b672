package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.map.MapView;
import org.placewright.views.navigation.Panel;

class KeyboardTest extends WindowTestBase {
    @Test
    void aSampleIsOpenedEditedAndSubmittedToWithoutTheMouse() {
        tabTo("sample-cube-16");
        press(KeyCode.SPACE);
        awaitTheMap();

        press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.F);
        write("s1");
        press(KeyCode.ENTER);
        press(KeyCode.SHIFT, KeyCode.RIGHT);
        assertThat(read(() -> window.model().orElseThrow().focus().switches()))
                .hasSize(2)
                .contains("s1");
        press(KeyCode.ALT, KeyCode.DOWN);
        assertThat(cluster().positions()).hasSize(2).containsKey("s1");
        press(KeyCode.ENTER);
        press(KeyCode.ALT, KeyCode.DIGIT0);
        tabTo("add-tag");
        write("pair");
        press(KeyCode.ENTER);
        assertThat(cluster().select("pair").size()).isEqualTo(4);

        press(KeyCode.CONTROL, KeyCode.J);
        assertThat(keyboardIsOn()).isEqualTo("job-count");
        assertThat(tabTo("job-count"))
                .as("once round the dialog")
                .contains("sheet-cancel")
                .doesNotContain("map", "select");
        tabTo("job-source");
        press(KeyCode.DOWN);
        tabTo("job-script");
        write("sbatch -N2 -C pair");
        tabTo("sheet-confirm");
        press(KeyCode.SPACE);
        await(
                "the job",
                () -> window.model().orElseThrow().snapshot().usage().running().size() == 1);
        press(KeyCode.ALT, KeyCode.DIGIT3);
        assertThat(keyboardIsOn()).isEqualTo("jobs");
        press(KeyCode.ALT, KeyCode.DIGIT4);
        press(KeyCode.DOWN);
        press(KeyCode.SHIFT, KeyCode.DOWN);
        assertThat(keyboardIsOn()).isEqualTo("node-table");
        assertThat(lit()).matches("n\\[\\d+[-,]\\d+]");

        press(KeyCode.SHIFT, KeyCode.F10);
        assertThat(read(() -> Window.getWindows().stream().anyMatch(ContextMenu.class::isInstance)))
                .isTrue();
        press(KeyCode.ESCAPE);
        press(KeyCode.ALT, KeyCode.DIGIT4);
        assertThat(read(() -> window.model()
                        .orElseThrow()
                        .navigation()
                        .panelProperty()
                        .get()))
                .isEqualTo(Panel.HEALTH);
    }

    @Test
    void whatIsTypedBeforeADialogShowsGoesIntoIt() {
        open(new Location.OfSample(Sample.CUBE_16));
        awaitTheMap();
        robot.interact(() -> Stream.of(
                        new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.J, false, true, false, false),
                        new KeyEvent(KeyEvent.KEY_PRESSED, "", "7", KeyCode.DIGIT7, false, false, false, false),
                        new KeyEvent(KeyEvent.KEY_TYPED, "7", "", KeyCode.UNDEFINED, false, false, false, false))
                .forEach(key -> Event.fireEvent(stage.getScene().getFocusOwner(), key)));
        assertThat(text("job-count")).contains("7");
    }

    @Test
    void tabReachesEveryPaneAndComesRoundAgain() {
        open(new Location.OfSample(Sample.TAGGED_LAB));
        awaitTheMap();
        assertThat(tabTo("map"))
                .contains(
                        "select",
                        "colour",
                        "tags",
                        "queues",
                        "tool-cable",
                        "cluster-name",
                        "legend-entry",
                        "page-jobs",
                        "own-window");
    }

    /** Returns the controls that it passed. */
    private List<String> tabTo(String id) {
        List<String> passed = new ArrayList<>();
        do {
            assertThat(passed).as("the way to " + id).hasSizeLessThan(90);
            robot.interact(() -> Event.fireEvent(
                    stage.getScene().getFocusOwner(),
                    new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, false, false, false)));
            passed.add(keyboardIsOn());
        } while (!passed.contains(id));
        return passed;
    }

    private void awaitTheMap() {
        await("the map to have the keyboard", () -> stage.getScene().getFocusOwner() instanceof MapView);
        settle();
    }

    private String keyboardIsOn() {
        return read(() -> String.valueOf(stage.getScene().getFocusOwner().getId()));
    }
}
