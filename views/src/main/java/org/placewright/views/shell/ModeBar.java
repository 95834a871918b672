package org.placewright.views.shell;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Session;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.jobs.SimulationModel;
import org.placewright.views.jobs.TimeSlider;
import org.placewright.views.live.LiveBar;
import org.placewright.views.live.PastSlider;

/** The strip above every page. Its colour tells the design, the simulation, the real cluster and a stale picture apart, and it has the controls of each. */
final class ModeBar extends VBox {
    static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final PseudoClass PAST = PseudoClass.getPseudoClass("past");
    private static final PseudoClass LIVE = PseudoClass.getPseudoClass("live");
    private static final PseudoClass SIMULATED = PseudoClass.getPseudoClass("simulated");

    ModeBar(WorkspaceModel model, WorkspaceActions actions) {
        OperatorActions operator = actions.operator;
        ObservableValue<Boolean> simulated = model.modeProperty().map(mode -> mode == WorkspaceModel.Mode.SIMULATION);
        ObservableValue<Boolean> watching = model.modeProperty().map(mode -> mode == WorkspaceModel.Mode.LIVE);
        Label name = Controls.withId(Controls.styled(new Label(), "cluster-name"), "cluster-title");
        name.textProperty()
                .bind(model.designValue().map(design -> design.cluster().name()));
        name.setMaxWidth(260);
        HBox bar = Controls.styled(
                Controls.row(
                        name,
                        segments("mode-", List.of(WorkspaceModel.Mode.values()), operator.mode, (mode, button) -> {}),
                        Controls.shownWhen(
                                new LiveBar(
                                        model,
                                        operator.live,
                                        operator.refresh.button(Feather.REFRESH_CW, ""),
                                        operator.disconnect.button(Feather.POWER, "")),
                                watching),
                        Controls.shownWhen(clock(actions, model, operator.simulation), simulated),
                        Controls.spacer(),
                        Controls.shownWhen(
                                Controls.row(
                                        actions.undo.button(Feather.ROTATE_CCW, ""),
                                        actions.redo.button(Feather.ROTATE_CW, "")),
                                watching.map(on -> !on))),
                "mode-bar");
        Controls.follow(simulated, on -> bar.pseudoClassStateChanged(SIMULATED, on));
        Controls.follow(watching, on -> bar.pseudoClassStateChanged(LIVE, on));
        Controls.follow(
                model.snapshotValue(),
                snapshot -> bar.pseudoClassStateChanged(PAST, snapshot.isReal() && snapshot.isPast()));
        Controls.follow(operator.live.staleValue(), on -> bar.pseudoClassStateChanged(STALE, on));

        getChildren()
                .addAll(
                        bar,
                        new TimeSlider(model, operator.simulation),
                        new PastSlider(model, operator.live),
                        Alerts.banner("live-trouble", operator.live.errorValue()),
                        Alerts.banner(
                                "trouble",
                                model.snapshotValue()
                                        .map(snapshot -> snapshot.trouble()
                                                .map(cause -> "Showing the last good state. " + cause)
                                                .orElse(""))));
    }

    /** Buttons of which exactly one is down, following a property. */
    static <E extends Enum<E>> HBox segments(
            String idPrefix, List<E> values, ObjectProperty<E> chosen, BiConsumer<E, ToggleButton> decorate) {
        HBox row = new HBox();
        row.setAlignment(Pos.CENTER_LEFT);
        for (E value : values) {
            int index = values.indexOf(value);
            ToggleButton button = Controls.styled(
                    new ToggleButton(Controls.title(value)),
                    index == 0
                            ? Styles.LEFT_PILL
                            : index == values.size() - 1 ? Styles.RIGHT_PILL : Styles.CENTER_PILL);
            button.setId(idPrefix + Words.of(value));
            button.setMinWidth(USE_PREF_SIZE);
            button.setOnAction(event -> {
                chosen.set(value);
                button.setSelected(chosen.get() == value);
            });
            Controls.follow(chosen, now -> button.setSelected(now == value));
            decorate.accept(value, button);
            row.getChildren().add(button);
        }
        return row;
    }

    private static HBox clock(WorkspaceActions actions, WorkspaceModel model, SimulationModel simulation) {
        Button run = actions.runOrPause.button(Feather.PLAY, "Run");
        run.setMinWidth(78);
        Controls.follow(simulation.runningValue(), running -> {
            run.setText(running ? "Pause" : "Run");
            run.setGraphic(new FontIcon(running ? Feather.PAUSE : Feather.PLAY));
        });
        ComboBox<Integer> speed = Controls.named(
                Controls.choice(
                        "speed",
                        SimulationModel.SPEEDS,
                        factor -> factor == Session.FLAT_OUT ? "Flat out" : Words.number(factor) + "\u00d7",
                        simulation.speedProperty().get()),
                "Speed of the clock");
        speed.valueProperty().bindBidirectional(simulation.speedProperty());
        Label time = Controls.withId(Controls.fixed("", "clock"), "clock");
        time.textProperty()
                .bind(model.snapshotValue()
                        .map(snapshot ->
                                (snapshot.allowsEdits() ? "Simulated " : "Looking back at ") + snapshot.clockText()));
        return Controls.row(
                Controls.styled(actions.submit.button(Feather.SEND, "Submit"), Styles.ACCENT),
                actions.operator.feed.button(Feather.INBOX, ""),
                run,
                actions.step.button(Feather.SKIP_FORWARD, ""),
                speed,
                time);
    }
}
