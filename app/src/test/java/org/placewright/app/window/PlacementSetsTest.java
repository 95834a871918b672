package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.scene.control.Slider;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.placewright.app.support.CliWorkspace;
import org.placewright.model.picture.Colouring;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.views.common.Focus;
import org.placewright.views.map.MapModel;

class PlacementSetsTest extends WindowTestBase {
    @Test
    void theSliderTradesSetsForHopsAndOneActionMakesThem() {
        open(new Location.OfSample(Sample.FAT_TREE));
        robot.clickOn("Fa_bric").clickOn("#menu-generate-sets");
        awaitText("sets-summary", "77 placement sets");
        Slider slider = find("sets-slider", Slider.class);
        robot.interact(() -> {
            slider.requestFocus();
            slider.setValue(Math.log(12));
        });
        awaitText("sets-summary", "coarser");
        screenshot("generate-sets");
        confirm();
        await(
                "the sets",
                () -> window.model().orElseThrow().design().cluster().sets().size() == 12);
    }

    @Test
    void aSetIsPaintedAndNestedOnTheMap() {
        open(new Location.OfSample(Sample.CUBE_16));
        robot.clickOn(onNode("n101"));
        click("new-set");
        type("set-name", "mine");
        confirm();
        click("paint");
        drag(onNode("n102"), onNode("n201"));
        assertThat(lit()).isEqualTo("n[101-102,201]");
        click("nest");
        type("set-outer", "outer");
        type("set-inner", "mine,s8");
        confirm();
        assertThat(lit()).isEqualTo("n[101-102,201,801-802]");
        screenshot("nested-set");
    }

    @Test
    void theMapShowsARouteAndTheLinkLoadsAndNamesTheModel() {
        open(new Location.OfSample(Sample.CUBE_16));
        enter("select", "n101,n601");
        MapModel map = map();
        await("the route", () -> map.picture().overlay().route().equals(List.of("s1", "s2", "s3", "s6")));
        screenshot("route");
        CliWorkspace cli = new CliWorkspace(model().session().home());
        cli.submit("--sbatch", "-w n101,n601");
        int crossed = cli.submit("--sbatch", "-w n[201-202,301-302]");
        click("mode-simulation");
        colourBy(Colouring.Mode.LINK_LOAD);
        awaitText("legend-note", "within each running job, by the dimension-order model");
        await(
                "both jobs' links",
                () -> map.picture().overlay().links().size() == 6
                        && window.model().orElseThrow().runningJobs().size() == 2);
        robot.interact(() -> window.model().orElseThrow().select(new Focus.OfJob(crossed)));
        assertThat(robot.from(find("traffic", VBox.class))
                        .lookup("11.1% of the routes on its links")
                        .queryAll())
                .isNotEmpty();
        screenshot("link-load");
    }
}
