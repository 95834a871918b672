package org.placewright.views.map;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Palette;
import org.placewright.model.workspace.Sample;
import org.placewright.views.HeadlessWorkspace;
import org.placewright.views.common.Focus;

class GesturesTest {
    private HeadlessWorkspace workspace;
    private MapModel map;
    private Gestures gestures;

    @BeforeEach
    void open(@TempDir Path folder) {
        workspace = new HeadlessWorkspace(folder, Sample.TAGGED_LAB);
        map = new MapModel(
                workspace.model(), new SimpleObjectProperty<>(Palette.LIGHT), new SimpleBooleanProperty(true));
        map.resize(1000, 600);
        gestures = new Gestures(map);
    }

    @AfterEach
    void close() {
        workspace.close();
    }

    private Pointer on(String node, boolean modified) {
        Rect cell = map.camera()
                .pixels(map.layout()
                        .cellsOf(workspace.model().cluster().select(node))
                        .get(0));
        return new Pointer(cell.centreX(), cell.centreY(), modified);
    }

    private void drag(Pointer from, Pointer to) throws InterruptedException {
        gestures.press(from, false);
        gestures.release(to);
        workspace.settle();
    }

    @Test
    void aBoxSelectsAndAModifiedClickToggles() throws InterruptedException {
        drag(on("gpu01", false), on("gpu06", false));
        drag(on("gpu02", true), on("gpu02", true));
        assertThat(workspace.highlighted()).isEqualTo("gpu[01,05-06]");
    }

    @Test
    void selectedNodesDroppedOnASwitchMoveThere() throws InterruptedException {
        workspace.model().select(new Focus.OfTag("GTX690"));
        drag(on("gpu14", false), on("phi01", false));
        assertThat(workspace.model().cluster().wiring().require("sw-phi").nodeNames())
                .contains("gpu14", "gpu15", "gpu16");
    }

    @Test
    void aQuickStrokePaintsEveryNodeOnItsWayAsOneStep() throws InterruptedException {
        map.startPainting("wet");
        drag(on("ib01", false), on("ib04", false));
        drag(on("ib02", true), on("ib02", true));
        assertThat(workspace.highlighted()).isEqualTo("ib[01,03-04]");
        workspace.model().undo();
        workspace.model().undo();
        workspace.settle();
        assertThat(workspace.model().cluster()).isEqualTo(Sample.TAGGED_LAB.load());
        assertThat(workspace.model().focus()).isEqualTo(new Focus.Nothing());
    }

    @Test
    void zoomingKeepsWhatIsUnderThePointer() {
        Pointer at = on("ib20", false);
        map.moveTo(map.camera().zoomed(2.5, at.x(), at.y()));
        assertThat(Hit.at(map, at.x(), at.y()).describe(map.picture())).startsWith("ib20", "16 cores, 32 GB");
    }
}
