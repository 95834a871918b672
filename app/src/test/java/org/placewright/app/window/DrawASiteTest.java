package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.cluster.Tag;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.layout.Rect;
import org.placewright.model.settings.Settings;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.common.Focus;
import org.placewright.views.map.MapModel;
import org.placewright.views.navigation.Panel;

class DrawASiteTest extends WindowTestBase {
    @Test
    void slurmStartsOnASiteThatWasDrawnAndGrownAndHasItsHardware() throws IOException {
        click("welcome-new");
        choose("new-shape", 5);
        confirm();
        addSwitches("spine[1-2]", "");
        addSwitches("leaf[1-4]", "spine[1-2]");
        press(KeyCode.CONTROL, KeyCode.K);
        type("cable-to", "spine[1-2]");
        choose("cable-how", 1);
        type("cable-count", "4");
        awaitText("sheet-effects", "1 cable at 4xHDR -> 4 cables at 4xHDR");
        confirm();

        newType("compute", "32", "1", "256");
        awaitText("type-installed-question", "did you mean 256GB?");
        look("node-type");
        type("type-installed", "256GB");
        confirm();
        newType("gpu", "16", "2", "512GB");
        type("type-gpus", "a100:4");
        confirm();
        addNodes("cn[01-64]", 0, "leaf[1-4]", "2 sockets of 32 cores");
        enter("add-tag", "icelake, nvme");
        addNodes("gpu[1-4]", 1, "leaf[1-4]", "4 x a100");
        enter("add-setting", "slurm:TmpDisk=900");
        look("typed-nodes");
        for (List<String> queue :
                List.of(List.of("batch", "cn*"), List.of("gpu", "gpu*"), List.of("debug", "cn[01-04],gpu1"))) {
            enter("select", queue.get(1));
            click("new-queue");
            type("queue-name", queue.get(0));
            confirm();
        }
        robot.interact(() -> model().apply(SetEdits.generate(model().design().fabric())));
        settle();

        addSwitches("leaf5", "spine[1-2]");
        enter("select", "cn[61-64]");
        press(KeyCode.CONTROL, KeyCode.M);
        type("node-switches", "leaf5");
        confirm();
        press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.A);
        enter("note-0", "The second row arrives in March.");
        robot.interact(
                () -> robot.lookup(".scroll-pane").queryAllAs(ScrollPane.class).forEach(pane -> pane.setVvalue(0)));
        look("drawn-site");
        MapModel map = map();
        Rect note = read(() -> map.camera().pixels(map.layout().notes().get(0)));
        drag(onMap(note.x() + 3, note.centreY()), onNode("cn64"));
        assertThat(cluster().drawing().notes().get(0).place()).isPresent();
        assertThat(read(() -> map.layout().boxesIn(map.layout().notes().get(0).grown(-1))))
                .isEmpty();
        press(KeyCode.CONTROL, KeyCode.E);
        awaitText("export-notes", "is a tree");
        look("drawn-export");
        confirm();

        assertThat(cluster().tags()).extracting(Tag::name).containsExactly("icelake", "nvme");
        assertThat(cluster().nodes().names(cluster().select("set:leaf5")))
                .containsExactly("cn61", "cn62", "cn63", "cn64");
        try (SlurmSandbox slurm = SlurmSandbox.start(folder.resolve("cluster-slurm"))) {
            assertThat(slurm.run("scontrol", "show", "node", "cn64"))
                    .contains("Sockets=2 ", "CoresPerSocket=32", "RealMemory=251136 ", "icelake,nvme");
            assertThat(slurm.run("scontrol", "show", "node", "gpu1"))
                    .contains("ThreadsPerCore=2 ", "Gres=gpu:a100:4", "TmpDisk=900 ", "Partitions=debug,gpu");
        }
    }

    @Test
    void pastedOutputFillsATypeIn() throws IOException {
        open(new Location.OfSample(Sample.CUBE_16));
        show(Panel.MAP);
        click("new-type");
        String output = Files.readString(Path.of("src/test/cases/machine-descriptions/slurmd-C.txt"));
        robot.interact(
                () -> robot.lookup("#type-pasted").queryAs(TextArea.class).setText(output));

        assertThat(List.of(text("type-sockets"), text("type-cores"), text("type-installed")))
                .containsExactly("1", "2", "24102MB");
    }

    @Test
    void aDeletedLeafsNodesGetANewHomeEnterTicksNoBoxAndF2RenamesInTheSideBar() {
        open(new Location.OfSample(Sample.CUBE_16));
        show(Panel.MAP);
        select(new Focus.Switches(List.of("s1")));
        click("delete");
        type("new-home", "s2");
        confirm();
        assertThat(cluster().wiring().require("s2").nodeNames()).hasSize(4);

        click("new-queue");
        type("queue-name", "debug");
        robot.interact(() -> robot.lookup(".check-box")
                .match(box -> box instanceof CheckBox own && own.getText().contains("default"))
                .query()
                .requestFocus());
        press(KeyCode.ENTER);
        assertThat(cluster().requireQueue("debug").is(Settings.DEFAULT)).isFalse();

        clickText("queues", "workq");
        press(KeyCode.F2);
        type("new-name", "batch");
        confirm();
        assertThat(cluster().queue("batch")).isPresent();
    }

    @Test
    void severalLinksAreChangedAndDeletedAtOnce() {
        open(new Location.OfSample(Sample.CUBE_16));
        show(Panel.MAP);
        List<Focus.Cables> links = cluster().wiring().links().stream()
                .limit(2)
                .map(link -> new Focus.Cables(link.from(), link.to()))
                .toList();
        select(links.get(0).toggling(links.get(1)));
        enter("link-count", "3");
        assertThat(cluster().wiring().links()).hasSize(16);

        click("delete");
        assertThat(cluster().wiring().links()).hasSize(10);
    }

    private void addSwitches(String names, String uplinks) {
        press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.S);
        type("switch-names", names);
        type("switch-uplinks", uplinks);
        type("switch-port-count", "40");
        type("switch-port-speed", "HDR");
        confirm();
    }

    private void newType(String name, String cores, String threads, String memory) {
        press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.A);
        click("new-type");
        type("type-name", name);
        type("type-sockets", "2");
        type("type-cores", cores);
        type("type-threads", threads);
        type("type-installed", memory);
    }

    private void addNodes(String names, int type, String switches, String previewed) {
        click("add-nodes-action");
        type("node-names", names);
        choose("added-type", type);
        type("node-switches", switches);
        awaitText("sheet-effects", previewed);
        confirm();
    }
}
