package org.placewright.views.shell;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.picture.Colouring;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Remembered;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.map.Legend;
import org.placewright.views.map.MapModel;
import org.placewright.views.map.MapView;
import org.placewright.views.map.NetworkChoices;
import org.placewright.views.map.Tool;
import org.placewright.views.navigation.Panel;
import org.placewright.views.queues.QueueSheets;
import org.placewright.views.sets.SetSheets;
import org.placewright.views.tags.TagSheets;

/** The Map page: the tags, queues and sets beside the map, its tools above it, and any table below it. */
final class MapPage extends StackPane {
    private static final List<Panel> TABLES = List.of(
            Panel.JOBS,
            Panel.NODES,
            Panel.QUEUES,
            Panel.TIMELINE,
            Panel.EVENTS,
            Panel.REAL_CLUSTER,
            Panel.PROBLEMS,
            Panel.HEALTH,
            Panel.DIFFERENCES,
            Panel.COMBINE_TAGS,
            Panel.QUEUE_OVERLAP,
            Panel.BLOCKS,
            Panel.HISTORY);

    MapPage(
            Context context,
            MapModel map,
            WorkspaceActions actions,
            PanelMaker panels,
            ObservableValue<Boolean> showing) {
        Remembered remembered = context.remembered();
        MapView view = new MapView(map, Menus.forMap(actions));
        Controls.follow(actions.operator.live.staleValue(), on -> view.pseudoClassStateChanged(ModeBar.STALE, on));

        ComboBox<Optional<Panel>> below = Controls.named(
                Controls.choice(
                        "below-map",
                        Stream.concat(
                                        Stream.of(Optional.<Panel>empty()),
                                        TABLES.stream().map(Optional::of))
                                .toList(),
                        panel -> panel.map(own -> own.title() + " below").orElse("No table below"),
                        TABLES.stream()
                                .filter(panel -> remembered.get("below-map").equals(Optional.of(Words.of(panel))))
                                .findFirst()),
                "The table below the map");
        Controls.onChange(
                below.valueProperty(),
                () -> remembered.put(
                        "below-map", below.getValue().map(Words::of).orElse("")));
        Deck<Panel> tables = new Deck<>(below.valueProperty(), showing, panels::make);
        tables.setMinHeight(90);

        VBox centre = new VBox(bar(context, map, actions, below), Controls.growing(view), new Legend(map));
        centre.setMinWidth(320);
        VBox groups = Controls.styled(
                new VBox(
                        new TagSheets(context).list(),
                        new QueueSheets(context).list(),
                        Controls.growing(new SetSheets(context).list())),
                "side-bar");
        groups.setMinSize(150, 0);
        // A list would take F2 for editing its own cell.
        groups.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.F2) {
                event.consume();
                actions.rename.contextItem().fire();
            }
        });
        getChildren()
                .add(new SidePane(
                        new SidePane(
                                centre, groups, Side.LEFT, new ReadOnlyBooleanWrapper(true), remembered, "groups", 190),
                        tables,
                        Side.BOTTOM,
                        below.valueProperty().map(Optional::isPresent),
                        remembered,
                        "below-map",
                        240));
    }

    private static Node bar(Context context, MapModel map, WorkspaceActions actions, Node below) {
        CheckBox outlines =
                Controls.named(Controls.withId(new CheckBox("Sets"), "outline-sets"), "Outline the placement sets");
        outlines.selectedProperty().bindBidirectional(map.outlinesSetsProperty());
        outlines.setSelected(context.remembered().flag("outline-sets", true));
        Controls.onChange(
                outlines.selectedProperty(),
                () -> context.remembered().put("outline-sets", Boolean.toString(outlines.isSelected())));
        return Controls.toolBar(
                Controls.shownWhen(
                        designTools(actions, map),
                        map.workspace().modeProperty().isEqualTo(WorkspaceModel.Mode.DESIGN)),
                colours(map, "colour"),
                NetworkChoices.of(map),
                Controls.shownWhen(
                        outlines,
                        map.workspace()
                                .designValue()
                                .map(design -> !design.cluster().sets().isEmpty())),
                below,
                new HBox(
                        actions.zoomOut.button(Feather.ZOOM_OUT, ""),
                        actions.zoomIn.button(Feather.ZOOM_IN, ""),
                        actions.fit.button(Feather.MAXIMIZE, "")));
    }

    private static HBox designTools(WorkspaceActions actions, MapModel map) {
        HBox tools = ModeBar.segments("tool-", List.of(Tool.values()), map.toolProperty(), (tool, button) -> {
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

    static HBox colours(MapModel map, String id) {
        ComboBox<Colouring.Mode> colour = Controls.named(
                Controls.choice(
                        id,
                        List.of(Colouring.Mode.values()),
                        Colouring.Mode::title,
                        map.colourModeProperty().get()),
                "Colour the nodes by");
        colour.valueProperty().bindBidirectional(map.colourModeProperty());
        colour.setVisibleRowCount(Colouring.Mode.values().length);
        return Controls.row(Controls.fixed("Colour", Styles.TEXT_MUTED), colour);
    }
}
