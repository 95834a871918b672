package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.controlsfx.control.CheckComboBox;
import org.controlsfx.control.StatusBar;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;

/** Opens every screen in each theme, checks that no fixed text is cut short and that every control has a name, and saves a picture of it. */
class EveryScreenTest extends WindowTestBase {
    private final Set<String> clipped = new TreeSet<>();
    private final Set<String> nameless = new TreeSet<>();
    private String theme;

    @ParameterizedTest
    @ValueSource(strings = {"light", "dark"})
    void nothingIsClipped(String name) throws IOException {
        theme = name;
        if (theme.equals("dark")) {
            press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.D);
        }
        look("welcome");
        wizard();
        click("welcome-import");
        type(
                "import-files",
                Files.writeString(
                                folder.resolve("t.conf"),
                                "NodeName=r[1-2]i[0-2]n[0-8]\nSwitchName=a Nodes=r1i[0-2]n[0-9]\nSwitchName=b Nodes=r2i[0-1]n[0-8]\n")
                        .toString());
        awaitText("import-summary", "54 nodes");
        look("import");
        confirm();
        select(new Focus.OfProblem(
                read(() -> window.model().orElseThrow().design().problems().get(0))));
        look("problem");
        robot.clickOn("Fa_bric").clickOn("#menu-derive");
        sheet("derive");
        tags();
        fabric();
        jobs();
        assertThat(clipped).isEmpty();
        assertThat(nameless).isEmpty();
    }

    private void wizard() {
        click("welcome-new");
        List<String> shapes = List.of("Fat tree", "hypercube", "torus", "Dragonfly");
        for (int i = 0; i < shapes.size(); i++) {
            choose("new-shape", i);
            awaitText("new-summary", shapes.get(i));
            look("new-" + i);
        }
        click("sheet-cancel");
    }

    private void tags() {
        open(new Location.OfSample(Sample.TAGGED_LAB));
        choose("colour", 2);
        click("tab-combine-tags");
        CheckComboBox<?> combination = find("combine-tags", CheckComboBox.class);
        robot.interact(() -> Stream.of("kf", "ecc")
                .forEach(tag ->
                        combination.getCheckModel().check(combination.getItems().indexOf(tag))));
        assertThat(lit()).isEqualTo("gpu[01-10]");
        look("combine");
        select(new Focus.OfTag("K20m"));
        click("tab-history");
        look("tag");
        for (String button : List.of("delete", "merge", "rename", "new-group", "new-tag", "new-queue")) {
            click(button);
            sheet("sheet-" + button);
        }
    }

    private void fabric() {
        open(new Location.OfSample(Sample.HYPERCUBE_12D));
        enter("select", "n[00001-03000]");
        look("hypercube-far");
        select(new Focus.Switches(List.of("s700")));
        press(KeyCode.CONTROL, KeyCode.DIGIT9);
        IntStream.range(0, 4).forEach(step -> click("zoom-out"));
        look("hypercube-switch");
        for (String button : List.of("add-nodes", "cable")) {
            click(button);
            sheet("sheet-" + button);
        }
        select(new Focus.Cables("s699", "s700"));
        press(KeyCode.CONTROL, KeyCode.DIGIT9);
        robot.moveTo(onNode("n06292"));
        look("hypercube-link");
    }

    private void jobs() {
        open(new Location.OfSample(Sample.GPU_QUEUES));
        choose("colour", 3);
        click("tab-queue-overlap");
        clickText("queues", "workq");
        look("queue");
        press(KeyCode.CONTROL, KeyCode.J);
        sheet("submit");
        model().session()
                .call(open -> Stream.of(30, 20, 7, 45, 60, 200)
                        .map(count -> open.jobs()
                                .submit(Request.of(Chunk.nodes(count))
                                        .onWholeNodes()
                                        .timed(3600, 3600)))
                        .toList())
                .join();
        choose("colour", 1);
        await("the jobs", () -> window.model().orElseThrow().snapshot().jobs().size() == 6);
        select(new Focus.OfJob(6));
        look("jobs");
        enter("select", "cn[001-004]");
        robot.clickOn("He_alth").clickOn("#menu-drain");
        look("drain");
        confirm();
        robot.clickOn("He_alth").clickOn("#menu-reserve");
        sheet("reserve");
        click("tab-health");
        look("health");
        press(KeyCode.CONTROL, KeyCode.E);
        awaitText("export-notes", "Slurm");
        sheet("export");
        clickText("queues", "gpu");
        Map.of("open", KeyCode.O, "move-nodes", KeyCode.M, "tag-selection", KeyCode.T)
                .forEach((name, key) -> {
                    press(KeyCode.CONTROL, key);
                    sheet(name);
                });
        Map.of("export-view", KeyCode.E, "add-switches", KeyCode.S).forEach((name, key) -> {
            press(KeyCode.CONTROL, KeyCode.SHIFT, key);
            sheet(name);
        });
        press(KeyCode.F1);
        look("help");
    }

    private void select(Focus focus) {
        robot.interact(() -> window.model().orElseThrow().select(focus));
    }

    private void sheet(String name) {
        look(name);
        click("sheet-cancel");
    }

    private void look(String name) {
        robot.sleep(300);
        settle();
        screenshot(theme + "-" + name);
        read(() -> nameless.addAll(Controls.keyboardStops(stage.getScene().getRoot())
                .filter(node -> !hasAName(node))
                .map(node -> name + ": " + node)
                .toList()));
        read(() -> clipped.addAll(cutShort(stage.getScene().getRoot())
                .map(text -> name + ": " + text)
                .toList()));
    }

    /** Whether a screen reader would have words for it. */
    private static boolean hasAName(Node node) {
        return Stream.of(
                        node.getAccessibleText(),
                        node instanceof Labeled label ? label.getText() : null,
                        node.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY) instanceof Label label
                                ? label.getText()
                                : null)
                .anyMatch(text -> text != null && !text.isBlank());
    }

    /** Rows of tables and lists hold users' data of any length, and may be cut. So may the workspace's path. */
    private static Stream<String> cutShort(Node node) {
        if (!node.isVisible()
                || node instanceof IndexedCell
                || node instanceof StatusBar
                || !(node instanceof Parent parent)) {
            return Stream.empty();
        }
        Stream<String> own = parent.getChildrenUnmodifiable().stream()
                .filter(child -> node instanceof Labeled label
                        && child instanceof Text shown
                        && shown.getText().endsWith("...")
                        && !label.getText().endsWith("..."))
                .map(child -> ((Labeled) node).getText());
        return Stream.concat(own, parent.getChildrenUnmodifiable().stream().flatMap(EveryScreenTest::cutShort));
    }
}
