package org.placewright.views.live;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Unseen;
import org.placewright.model.text.Durations;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;

/** Above every page in Live: what is watched, how old the picture is, and whether it may be changed. */
public final class LiveBar extends HBox {
    private final LiveModel live;
    private final Label state = Controls.withId(Controls.styled(new Label(), "clock"), "live-state");
    private final Label unseen = Controls.withId(new Label(), "live-unseen");
    private final Tooltip details = new Tooltip();

    public LiveBar(WorkspaceModel model, LiveModel live, Button... buttons) {
        super(8);
        this.live = live;
        setAlignment(Pos.CENTER_LEFT);
        CheckBox allow = Controls.withId(new CheckBox("Allow changes"), "allow-changes");
        allow.setMinWidth(USE_PREF_SIZE);
        allow.selectedProperty().bindBidirectional(live.changesAllowedProperty());
        state.setMinWidth(USE_PREF_SIZE);
        details.setWrapText(true);
        details.setMaxWidth(480);
        unseen.setTooltip(details);
        getChildren().addAll(buttons);
        getChildren()
                .add(Controls.shownWhen(
                        allow,
                        live.viewValue()
                                .map(seen -> seen.flatMap(LiveModel.View::shell).isPresent())));
        // The age changes its length every few seconds, which must not move the buttons.
        getChildren()
                .addAll(state, Controls.shownWhen(unseen, unseen.textProperty().isNotEmpty()));
        Timeline ageing = new Timeline(new KeyFrame(Duration.seconds(1), event -> update()));
        ageing.setCycleCount(Animation.INDEFINITE);
        Controls.follow(live.viewValue(), seen -> {
            update();
            if (seen.isPresent()) {
                ageing.play();
            } else {
                ageing.stop();
            }
        });
        Stream.of(model.modeProperty(), live.pastValue()).forEach(source -> Controls.onChange(source, this::update));
    }

    private void update() {
        live.viewValue().getValue().ifPresent(seen -> {
            String age = Durations.rough(
                    (double) Math.max(0, seen.reading().time().until(Instant.now(), ChronoUnit.SECONDS)));
            state.setText(seen.shell()
                            .map(shell -> (live.errorValue().getValue().isEmpty() ? "Live: " : "STALE: ")
                                    + shell.connection().label() + ", read " + age + " ago")
                            .orElse("Saved output, " + age + " old")
                    + silentSchedds(seen.reading()));
            live.pastValue()
                    .getValue()
                    .ifPresent(then -> state.setText(
                            then.isInGap()
                                    ? "No reading at " + TimeBase.REAL.format(then.wanted()) + "; this is of "
                                            + then.snapshot().clockText()
                                    : "Looking back at " + then.snapshot().clockText()));
            Unseen lacking = seen.reading().output().unseen();
            unseen.setText(lacking.brief());
            details.setText(lacking.all().stream().map(Words::sentence).collect(Collectors.joining("\n")));
        });
    }

    private static String silentSchedds(Reading reading) {
        List<String> hosts = List.copyOf(reading.output().schedds().silent());
        return hosts.isEmpty() ? "" : ", without the jobs that wait on " + Words.some(hosts, 2);
    }
}
