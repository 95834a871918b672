package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.placewright.model.picture.Palette;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;

class SettingsTest extends WindowTestBase {
    @Test
    void theSizeTheThemeAndWhatWasOpenComeBack() throws InterruptedException {
        open(new Location.OfSample(Sample.CUBE_16));
        press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.D);
        robot.interact(() -> {
            stage.setWidth(1100);
            stage.setHeight(650);
        });
        await(
                "the new size",
                () -> stage.getScene().getWidth() == 1100 && stage.getScene().getHeight() == 650);
        robot.interact(stage::close);
        read(() -> {
            window.shutDown();
            return window;
        });

        robot.interact(this::showWindow);
        assertThat(read(() ->
                        List.of(stage.getScene().getWidth(), stage.getScene().getHeight())))
                .containsExactly(1100.0, 650.0);
        assertThat(read(window::palette)).isEqualTo(Palette.DARK);
        assertThat(robot.lookup(folder.resolve("cube-16.db").toString()).tryQuery())
                .isPresent();
    }
}
