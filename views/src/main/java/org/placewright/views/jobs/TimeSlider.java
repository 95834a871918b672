package org.placewright.views.jobs;

import atlantafx.base.theme.Styles;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;

/** A slider over the simulated time that has passed. Anywhere but at its end, it shows the cluster as it was then. */
public final class TimeSlider extends HBox {
    private final Slider slider = Controls.withId(new Slider(), "scrubber");
    private boolean updating;

    public TimeSlider(WorkspaceModel model, SimulationModel simulation) {
        super(8);
        getStyleClass().add("scrubber");
        setAlignment(Pos.CENTER_LEFT);
        slider.setAccessibleText("Look back in simulated time");
        Button now = Controls.styled(
                Controls.button("now", "Now", simulation::returnToNow), atlantafx.base.theme.Styles.SMALL);
        getChildren().addAll(Controls.fixed("Look back", Styles.TEXT_MUTED), Controls.growing(slider), now);
        managedProperty().bind(visibleProperty());
        Runnable follow = () -> {
            Snapshot latest = model.session().latest();
            boolean wasAtEnd = slider.getValue() >= slider.getMax();
            updating = true;
            slider.setMax((double) latest.clock());
            slider.setMin((double) latest.timeline().since());
            slider.setBlockIncrement(Math.max(1, (slider.getMax() - slider.getMin()) / 100));
            if (model.snapshot().allowsEdits()) {
                slider.setValue(slider.getMax());
            } else if (wasAtEnd) {
                // A running clock's last snapshot may arrive after the user has moved the slider, and move it back to
                // the end.
                slider.setValue((double) model.snapshot().clock());
            }
            updating = false;
            now.setDisable(model.snapshot().allowsEdits());
            setVisible(
                    model.modeProperty().get() == WorkspaceModel.Mode.SIMULATION && slider.getMax() > slider.getMin());
        };
        Stream.of(model.snapshotValue(), model.modeProperty()).forEach(source -> Controls.onChange(source, follow));
        follow.run();
        Controls.onChange(slider.valueProperty(), () -> {
            if (!updating && slider.getValue() < slider.getMax()) {
                simulation.lookBack(Math.round(slider.getValue()));
            } else if (!updating) {
                simulation.returnToNow();
            }
        });
    }
}
