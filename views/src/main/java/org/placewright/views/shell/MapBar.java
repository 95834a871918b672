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
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Session;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.jobs.SimulationModel;
import org.placewright.views.live.LiveBar;
import org.placewright.views.map.MapModel;
import org.placewright.views.map.Tool;

/** The strip above the map: drawing tools in Design, the clock's controls in Simulation, and the connection in Live. */
final class MapBar extends HBox {
    static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final PseudoClass LIVE = PseudoClass.getPseudoClass("live");
    private static final PseudoClass SIMULATED = PseudoClass.getPseudoClass("simulated");

    MapBar(WorkspaceActions actions, MapModel map, SimulationModel simulation) {
        super(4);
        getStyleClass().add("map-bar");
        setAlignment(Pos.CENTER_LEFT);
        ObservableValue<Boolean> simulated =
                map.workspace().modeProperty().map(mode -> mode == WorkspaceModel.Mode.SIMULATION);
        ObservableValue<Boolean> watching =
                map.workspace().modeProperty().map(mode -> mode == WorkspaceModel.Mode.LIVE);
        Controls.follow(simulated, on -> pseudoClassStateChanged(SIMULATED, on));
        Controls.follow(watching, on -> pseudoClassStateChanged(LIVE, on));
        OperatorActions operator = actions.operator;
        Controls.follow(operator.live.staleValue(), on -> pseudoClassStateChanged(STALE, on));
        LiveBar liveBar = new LiveBar(
                map.workspace(),
                operator.live,
                operator.refresh.button(Feather.REFRESH_CW, ""),
                operator.disconnect.button(Feather.POWER, ""));
        getChildren()
                .addAll(
                        Controls.shownWhen(
                                designTools(actions, map),
                                map.workspace().modeProperty().isEqualTo(WorkspaceModel.Mode.DESIGN)),
                        Controls.shownWhen(liveBar, watching),
                        Controls.shownWhen(clock(actions, map.workspace(), simulation), simulated),
                        Controls.spacer(),
                        actions.undo.button(Feather.ROTATE_CCW, ""),
                        actions.redo.button(Feather.ROTATE_CW, ""),
                        actions.zoomOut.button(Feather.ZOOM_OUT, ""),
                        actions.zoomIn.button(Feather.ZOOM_IN, ""),
                        actions.fit.button(Feather.MAXIMIZE, ""));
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

    private static HBox designTools(WorkspaceActions actions, MapModel map) {
        HBox tools = segments("tool-", List.of(Tool.values()), map.toolProperty(), (tool, button) -> {
            button.setGraphic(new FontIcon(
                    switch (tool) {
                        case SELECT -> Feather.MOUSE_POINTER;
                        case PAN -> Feather.MOVE;
                        case SWITCH -> Feather.PLUS_SQUARE;
                        case CABLE -> Feather.LINK_2;
                        case PAINT -> Feather.TAG;
                    }));
            Controls.named(
                    button,
                    tool.hint() + " ("
                            + KeyCombination.keyCombination(Menus.shortcut(tool))
                                    .getDisplayText() + ")");
        });
        TextField tag = Controls.named(
                Controls.withId(new TextField(), "paint-tag"), "The tag to paint, or set:NAME for a placement set");
        tag.setPromptText("Tag, or set:NAME");
        tag.setPrefWidth(130);
        tag.textProperty().bindBidirectional(map.paintTagProperty());
        ObservableValue<Boolean> painting = map.toolProperty().map(tool -> tool == Tool.PAINT);
        Controls.onChange(
                map.toolProperty(),
                () -> map.workspace()
                        .statusProperty()
                        .set(map.toolProperty().get().hint()));
        return Controls.row(
                tools,
                Controls.shownWhen(tag, painting),
                Controls.shownWhen(actions.addNodes.button(Feather.SERVER, "Add nodes"), painting.map(on -> !on)));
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
