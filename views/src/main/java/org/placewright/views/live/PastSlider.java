package org.placewright.views.live;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import org.placewright.model.text.TimeBase;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;

/** A slider over the real cluster's recorded past. Anywhere but at its end, it shows the cluster as it was then. */
public final class PastSlider extends HBox {

    private final Slider slider = Controls.withId(new Slider(), "past-slider");
    private boolean updating;

    public PastSlider(WorkspaceModel model, LiveModel live) {
        super(8);
        getStyleClass().addAll("scrubber", "real");
        setAlignment(Pos.CENTER_LEFT);
        slider.setAccessibleText("Look back at the real cluster");
        Label start = Controls.fixed("", Styles.TEXT_MUTED);
        Button now = Controls.styled(Controls.button("past-now", "Now", live::returnToNow), Styles.SMALL);
        getChildren().addAll(start, Controls.growing(slider), now);
        managedProperty().bind(visibleProperty());
        Runnable follow = () -> {
            long since = live.recordedSinceValue().getValue();
            Optional<Long> wanted = live.wantedTimeValue().getValue();
            updating = true;
            slider.setMax((double) live.viewValue()
                    .getValue()
                    .map(seen -> seen.reading().time().getEpochSecond())
                    .orElse(since));
            slider.setMin(since > 0 ? Math.min(slider.getMax(), (double) since) : slider.getMax());
            slider.setBlockIncrement(Math.max(1, (slider.getMax() - slider.getMin()) / 100));
            slider.setValue(wanted.map(Long::doubleValue).orElse(slider.getMax()));
            updating = false;
            start.setText(since > 0 ? "Look back to " + TimeBase.REAL.brief(since) : "No past is recorded");
            slider.setDisable(since == 0);
            now.setDisable(wanted.isEmpty());
            // The first reading is recorded seconds after it is shown, and the page must not move then.
            setVisible(model.modeProperty().get() == WorkspaceModel.Mode.LIVE
                    && live.viewValue()
                            .getValue()
                            .flatMap(LiveModel.View::shell)
                            .isPresent());
        };
        Stream.of(live.viewValue(), live.recordedSinceValue(), live.wantedTimeValue(), model.modeProperty())
                .forEach(source -> Controls.onChange(source, follow));
        follow.run();
        Controls.onChange(slider.valueProperty(), () -> {
            if (!updating && slider.getValue() < slider.getMax()) {
                live.lookBack(Math.round(slider.getValue()));
            } else if (!updating) {
                live.returnToNow();
            }
        });
    }
}
