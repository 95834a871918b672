package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.picture.Palette;
import org.placewright.model.wiring.Switch;
import org.placewright.model.workspace.Snapshot;
import org.placewright.model.workspace.Workspace;

class MainJobTest extends WindowTestBase {
    @Test
    void importSelectTagRunExportAndReopen() throws IOException {
        Path janus = Prerequisites.data("fabric/janus.ibnetdiscover");
        click("welcome-import");
        type("import-files", janus.toString());
        awaitText("import-summary", "1,356 nodes, 214 switches");
        confirm();
        assertThat(read(stage::getTitle)).isEqualTo("janus \u2013 Placewright");

        List<String> leaf = cluster().wiring().switches().stream()
                .map(Switch::nodeNames)
                .filter(names -> names.contains("node0254"))
                .findFirst()
                .orElseThrow();
        drag(onNode(leaf.get(0)), onNode(leaf.get(leaf.size() - 1)));
        assertThat(lit()).isEqualTo("node[0253-0270]");
        enter("add-tag", "picked");
        clickText("tags", "picked");

        press(KeyCode.CONTROL, KeyCode.J);
        type("job-count", "12");
        assertThat(text("job-constraint")).isEqualTo("picked");
        confirm();
        Job job = read(() -> window.model().orElseThrow().snapshot().jobs().get(0));
        assertThat(leaf).containsAll(job.nodes());
        assertThat(job.nodes()).hasSize(12);
        choose("below-map", 1);
        assertThat(lines("jobs")).singleElement().asString().contains("|running|");
        assertThat(colourAt(onNode(job.nodes().get(0))))
                .isEqualTo(javafx.scene.paint.Color.web(String.format("%06x", Palette.LIGHT.used())));

        choose("speed", 1);
        click("run");
        await("the clock to move", () -> window.model().orElseThrow().snapshot().clock() > 0);
        click("run");
        long paused = model().session().call(Workspace::clock).join();

        press(KeyCode.CONTROL, KeyCode.E);
        confirm();
        assertThat(folder.resolve("janus-slurm/nodes.conf"))
                .content()
                .contains("NodeName=node[0253-0270] CPUs=1 Features=picked");
        assertThat(Files.readAllLines(folder.resolve("janus-slurm/topology.conf")))
                .filteredOn(line -> line.contains(" Nodes="))
                .hasSize(79);

        Cluster before = cluster();
        press(KeyCode.CONTROL, KeyCode.W);
        clickText("welcome", folder.resolve("janus.db").toString());
        await("the workspace", () -> window.model().isPresent());
        Snapshot reopened = read(() -> window.model().orElseThrow().snapshot());
        assertThat(reopened.cluster()).isEqualTo(before);
        assertThat(reopened.jobs()).containsExactly(job);
        assertThat(reopened.clock()).isEqualTo(paused);
        assertThat(reopened.undoStep()).hasValue("Tag node[0253-0270] with picked");
    }

    private Color colourAt(Point2D screen) {
        return read(() -> {
            Point2D at = stage.getScene().getRoot().screenToLocal(screen);
            return stage.getScene().snapshot(null).getPixelReader().getColor((int) at.getX(), (int) at.getY());
        });
    }
}
