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
import javafx.scene.control.Control;
import javafx.scene.input.KeyCode;
import org.controlsfx.control.CheckComboBox;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.picture.Colouring;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.common.Focus;
import org.placewright.views.navigation.Panel;

/** Opens every screen in each theme, checks that no text is cut off or overlaps and that every control has a name, and saves a picture of it. */
class EveryScreenTest extends WindowTestBase {
    private final Set<String> faults = new TreeSet<>();
    private String theme;

    @ParameterizedTest
    @ValueSource(strings = {"light", "dark"})
    void nothingIsClipped(String name) throws IOException {
        theme = name;
        if (theme.equals("dark")) {
            press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.D);
        }
        check("welcome");
        click("welcome-connect");
        sheet("connect");
        wizard();
        click("welcome-import");
        type(
                "import-files",
                Files.writeString(
                                folder.resolve("t.conf"),
                                "NodeName=r[1-2]i[0-2]n[0-8]\nSwitchName=a Nodes=r1i[0-2]n[0-9]\nSwitchName=b Nodes=r2i[0-1]n[0-8]\n")
                        .toString());
        awaitText("import-summary", "54 nodes");
        check("import");
        confirm();
        select(new Focus.OfProblem(
                read(() -> window.model().orElseThrow().design().problems().get(0))));
        show(Panel.PROBLEMS);
        check("problem");
        robot.clickOn("Fa_bric").clickOn("#menu-derive");
        sheet("derive");
        tags();
        fabric();
        jobs();
        assertThat(faults).isEmpty();
    }

    private void wizard() {
        click("welcome-new");
        List<String> shapes = List.of("Fat tree", "hypercube", "torus", "Dragonfly");
        for (int i = 0; i < shapes.size(); i++) {
            choose("new-shape", i);
            awaitText("new-summary", shapes.get(i));
            check("new-" + i);
        }
        click("sheet-cancel");
    }

    private void tags() {
        open(new Location.OfSample(Sample.TAGGED_LAB));
        colourBy(Colouring.Mode.TAG);
        show(Panel.COMBINE_TAGS);
        CheckComboBox<?> combination = find("combine-tags", CheckComboBox.class);
        robot.interact(() -> Stream.of("kf", "ecc")
                .forEach(tag ->
                        combination.getCheckModel().check(combination.getItems().indexOf(tag))));
        assertThat(lit()).isEqualTo("gpu[01-10]");
        check("combine");
        select(new Focus.OfTag("K20m"));
        show(Panel.HISTORY);
        check("history");
        show(Panel.MAP);
        check("tag");
        for (String button : List.of("delete", "merge", "rename", "new-group", "new-tag", "new-queue")) {
            click(button);
            sheet("sheet-" + button);
        }
    }

    private void fabric() {
        open(new Location.OfSample(Sample.HYPERCUBE_12D));
        enter("select", "n[00001-03000]");
        check("hypercube-far");
        select(new Focus.Switches(List.of("s700")));
        press(KeyCode.CONTROL, KeyCode.DIGIT9);
        IntStream.range(0, 4).forEach(step -> click("zoom-out"));
        check("hypercube-switch");
        for (String button : List.of("add-nodes", "cable")) {
            click(button);
            sheet("sheet-" + button);
        }
        select(new Focus.Cables("s699", "s700"));
        press(KeyCode.CONTROL, KeyCode.DIGIT9);
        robot.moveTo(onNode("n06292"));
        check("hypercube-link");
    }

    private void jobs() {
        open(new Location.OfSample(Sample.GPU_QUEUES));
        colourBy(Colouring.Mode.QUEUE);
        show(Panel.QUEUE_OVERLAP);
        check("overlap");
        show(Panel.MAP);
        clickText("queues", "workq");
        check("queue");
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
        colourBy(Colouring.Mode.JOB);
        await("the jobs", () -> window.model().orElseThrow().snapshot().jobs().size() == 6);
        select(new Focus.OfJob(6));
        check("jobs");
        for (Panel panel : List.of(Panel.OVERVIEW, Panel.JOBS, Panel.NODES, Panel.QOS)) {
            show(panel);
            check("simulated-" + Words.of(panel));
        }
        enter("select", "cn[001-004]");
        robot.clickOn("He_alth").clickOn("#menu-drain");
        check("drain");
        confirm();
        robot.clickOn("He_alth").clickOn("#menu-reserve");
        sheet("reserve");
        show(Panel.HEALTH);
        check("health");
        press(KeyCode.CONTROL, KeyCode.E);
        awaitText("export-notes", "Slurm");
        sheet("export");
        show(Panel.MAP);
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
        check("help");
        confirm();
        resize(1024, 600);
        check("least-size");
        assertThat(read(find("select", Control.class)::getWidth)).isGreaterThan(200);
    }

    private void sheet(String name) {
        check(name);
        click("sheet-cancel");
    }

    private void check(String name) {
        faults.addAll(look(theme + "-" + name));
    }
}
