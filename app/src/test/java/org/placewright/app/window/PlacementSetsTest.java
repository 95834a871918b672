package org.placewright.app.window;

import javafx.scene.control.Slider;
import org.junit.jupiter.api.Test;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;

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
}
