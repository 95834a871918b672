package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.Outcome;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.map.MapModel;
import org.placewright.views.navigation.Panel;

class EditingTest extends WindowTestBase {
    @Test
    void anInvalidEditIsRefusedBesideItsFieldAndAValidOneIsUndone() {
        open(new Location.OfSample(Sample.GPU_QUEUES));
        clickText("queues", "gpu");
        enter("max-time", "soon");
        assertThat(text("max-time-error")).contains("not a length of time");
        enter("members", "cn999");
        assertThat(text("members-error")).contains("no tag or node 'cn999'");
        press(KeyCode.F2);
        type("new-name", "midgpu");
        click("sheet-confirm");
        awaitText("new-name-error", "already a queue");
        click("sheet-cancel");
        assertThat(cluster()).isEqualTo(Sample.GPU_QUEUES.load());

        enter("select", "cn[030-036]");
        type("cores", "24");
        robot.push(KeyCode.TAB);
        write("256GB");
        press(KeyCode.ENTER);
        assertThat(cluster().select("cores=24 & memory=256GB").size()).isEqualTo(7);
        press(KeyCode.CONTROL, KeyCode.Z);
        click("undo");
        assertThat(cluster()).isEqualTo(Sample.GPU_QUEUES.load());
    }

    @Test
    void aCellOfTheNodeTableEditsEverySelectedRow() {
        open(new Location.OfSample(Sample.GPU_QUEUES));
        show(Panel.NODES);
        type("node-filter", "queue:midgpu");
        TableView<?> table = find("node-table", TableView.class);
        await("the filter", () -> table.getItems().size() == 2);
        click("select-rows");
        robot.doubleClickOn(placeOf("node-table", "32"));
        write("40");
        press(KeyCode.ENTER);
        assertThat(cluster().select("queue:midgpu & cores=40").size()).isEqualTo(2);
    }

    @Test
    void aDoubleClickOpensARowAtItsSecondPress() {
        open(new Location.OfSample(Sample.GPU_QUEUES));
        show(Panel.QUEUES);
        clickText("queue-status", "midgpu");
        javafx.scene.Node cell = read(() -> robot.lookup(".table-row-cell:selected")
                .match(WindowTestBase::isShown)
                .query());
        robot.interact(() -> cell.fireEvent(new MouseEvent(
                MouseEvent.MOUSE_PRESSED,
                0,
                0,
                0,
                0,
                MouseButton.PRIMARY,
                2,
                false,
                false,
                false,
                false,
                true,
                false,
                false,
                false,
                false,
                true,
                null)));
        settle();
        assertThat(read(() -> window.sheets().isOpen())).isTrue();
    }

    @Test
    void aProblemSelectsItsNodesAndItsFixIsShownFirstAndIsInTheHistory() {
        open(new Location.OfSample(Sample.TAGGED_LAB));
        show(Panel.PROBLEMS);
        clickText("problems", "Deprecated tag 'ib' is still on 32 nodes");
        assertThat(lit()).isEqualTo("ib[01-32]");
        click("apply-fix");
        awaitText("sheet-effects", "- tag ib");
        assertThat(cluster().tag("ib")).isPresent();
        confirm();
        assertThat(cluster().tag("ib")).isEmpty();
        assertThat(read(() -> window.model().orElseThrow().design().problems())).hasSize(5);
        press(KeyCode.CONTROL, KeyCode.H);
        awaitText("history-changes", "- tag ib");
        clickText("history", "Copy the sample tagged-lab");
        click("restore");
        assertThat(cluster()).isEqualTo(Sample.TAGGED_LAB.load());
    }

    @Test
    void aPartOfTheOverlapSelectsItsNodesAndTheViewIsExported() throws IOException {
        open(new Location.OfSample(Sample.GPU_QUEUES));
        show(Panel.QUEUE_OVERLAP);
        click("overlap-part-1");
        assertThat(lit()).isEqualTo("cn[133-134]");
        show(Panel.MAP);
        for (String name : List.of("view.png", "view.svg")) {
            press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.E);
            type("path", folder.resolve(name).toString());
            confirm();
        }
        MapModel map = map();
        assertThat(ImageIO.read(folder.resolve("view.png").toFile()).getWidth())
                .isEqualTo((int) (2 * read(map::camera).width()));
        assertThat(folder.resolve("view.svg")).content().contains(">leaf7<", "idle (140)");
    }

    @Test
    void aCommandsEditShowsInTheOpenConsole() {
        open(new Location.OfFile(Outcome.imported(folder, "cube-16")));
        Outcome.done("tag", folder.resolve("site.yaml"), "add", "outside", "switch:s2");
        await(
                "the tag",
                () -> window.model().orElseThrow().cluster().tag("outside").isPresent());
        clickText("tags", "outside");
        assertThat(lit()).isEqualTo("n[201-202]");
    }
}
