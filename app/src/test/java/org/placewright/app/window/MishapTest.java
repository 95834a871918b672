package org.placewright.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;

class MishapTest extends WindowTestBase {
    @Test
    void aFaultOfOursIsLoggedAndShownOverTheFormThatIsBeingFilledIn() {
        open(new Location.OfSample(Sample.CUBE_16));
        press(KeyCode.CONTROL, KeyCode.U);
        type("queue-name", "half-typed");
        Thread.UncaughtExceptionHandler handler = window.newErrorHandler();
        Thread worker = new Thread(() -> {
            throw new IllegalStateException("a slip");
        });
        worker.setUncaughtExceptionHandler(handler);
        worker.start();

        awaitText("error-details", "IllegalStateException: a slip");
        assertThat(text("error-log")).contains(folder.resolve("errors.log").toString());
        assertThat(folder.resolve("errors.log")).content().contains("a slip", "MishapTest.java");
        screenshot("mishap");
        click("sheet-confirm");

        assertThat(text("queue-name")).isEqualTo("half-typed");
        confirm();
        assertThat(cluster().queue("half-typed")).isPresent();
    }
}
