package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.layout.Rect;
import org.placewright.model.node.NodeSet;
import org.placewright.model.picture.Colouring;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.map.MapModel;
import org.placewright.views.map.MapView;
import org.placewright.views.navigation.Panel;

class RacksAndRailsTest extends WindowTestBase {
    private final List<String> faults = new ArrayList<>();

    @AfterEach
    void nothingIsClipped() {
        assertThat(faults).isEmpty();
    }

    private Point2D inRacks(String node) {
        MapView view = find("racks", MapView.class);
        return read(() -> {
            Rect cell = view.model()
                    .camera()
                    .pixels(view.model()
                            .layout()
                            .cellsOf(view.model().workspace().cluster().select(node))
                            .get(0));
            return view.localToScreen(cell.centreX(), cell.centreY());
        });
    }

    @Test
    void theMapShowsOneRailOrAnotherNetwork() {
        open(new Location.OfSample(Sample.GPU_PODS));
        show(Panel.MAP);
        MapModel map = map();
        assertThat(read(() -> map.layout().cellsOf(NodeSet.firstN(144)))).hasSize(144);
        faults.addAll(look("rails"));
        choose("rail", 2);
        enter("select", "gpu047");
        faults.addAll(look("one-rail"));
        choose("network", 1);
        await("the storage fabric", () -> map.layout().box("io-leaf1").isPresent());
        assertThat(read(() -> map.layout().box("spine1"))).isEmpty();
        faults.addAll(look("storage-network"));
    }

    @Test
    void aNodeSaysWhereItStands() {
        open(new Location.OfSample(Sample.GPU_PODS));
        press(KeyCode.ALT, KeyCode.R);
        robot.clickOn(inRacks("gpu023"));
        assertThat(text("stands-in")).isEqualTo("U13, in rack A2, row A, hall");
        faults.addAll(look("racks"));
        click("stands-in");
        faults.addAll(look("rack"));
        click("drain");
        faults.addAll(look("drain-rack"));
        click("sheet-cancel");
        click("racks-floor");
        faults.addAll(look("floor"));
    }

    @Test
    void aNodeIsDraggedToAnotherRack() throws IOException {
        open(Location.of(Files.writeString(
                        folder.resolve("site.yaml"),
                        "nodes: 'n[1-8]'\nracks: {R1: {units: 10, holds: [{names: 'n[1-4]', position: 1}]}, R2: {units: 10, holds: [{names: n5, position: 8}]}}")
                .toString()));
        show(Panel.RACKS);
        robot.clickOn(inRacks("n2"));
        settle();
        drag(inRacks("n2"), new Point2D(inRacks("n5").getX(), inRacks("n3").getY()));
        assertThat(cluster().racks().placeOf("n2")).hasValue("U3, in rack R2");
        faults.addAll(look("dragged-into-a-rack"));
    }

    @Test
    void theBlocksSayWhichRepairFreesOne() {
        open(new Location.OfSample(Sample.GPU_PODS));
        show(Panel.BLOCKS);
        assertThat(lines("blocks"))
                .hasSize(8)
                .anyMatch(line -> line.startsWith("nvl2|18|17|1|") && line.contains("gpu023 frees it"));
        faults.addAll(look("blocks"));
        click("block-topology");
        faults.addAll(look("block-sizes"));
        click("sheet-cancel");
        click("derive-blocks");
        faults.addAll(look("derive-blocks"));
        click("sheet-cancel");
        show(Panel.MAP);
        colourBy(Colouring.Mode.BLOCK);
        faults.addAll(look("blocks-on-the-map"));
    }

    @Test
    void seleneIsDrawnByUnitAndJanusByChassis() {
        resize(1920, 1080);
        open(Location.of(Outcome.imported(folder, Prerequisites.data("fabric/selene-compute.ibnetdiscover.gz"))
                .toString()));
        show(Panel.MAP);
        MapModel selene = map();
        assertThat(read(() -> selene.layout()
                        .cellsOf(selene.workspace().cluster().nodes().all())))
                .hasSize(cluster().nodes().size());
        faults.addAll(look("selene"));
        enter("select", "luna-0030");
        press(KeyCode.CONTROL, KeyCode.DIGIT9);
        IntStream.range(0, 4).forEach(step -> click("zoom-out"));
        faults.addAll(look("selene-near"));
        Outcome.done("import", Prerequisites.data("fabric/janus.ibnetdiscover"), "-o", folder.resolve("janus.yaml"));
        open(Location.of(folder.resolve("janus.yaml").toString()));
        show(Panel.MAP);
        MapModel janus = map();
        int folded = read(() -> janus.layout().boxesIn(janus.layout().bounds()).size());
        faults.addAll(look("janus"));
        click("show-chips");
        assertThat(read(() -> janus.layout().boxesIn(janus.layout().bounds()).size()))
                .isGreaterThan(folded);
    }
}
