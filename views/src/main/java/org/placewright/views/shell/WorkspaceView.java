package org.placewright.views.shell;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuBar;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.controlsfx.control.StatusBar;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.picture.Colouring;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.inspector.Inspector;
import org.placewright.views.jobs.SimulationModel;
import org.placewright.views.jobs.TimeSlider;
import org.placewright.views.map.Legend;
import org.placewright.views.map.MapModel;
import org.placewright.views.map.MapView;
import org.placewright.views.queues.QueueSheets;
import org.placewright.views.sets.SetSheets;
import org.placewright.views.tags.TagSheets;

/** An open workspace: the header, the side bar, the map, the inspector, the tabs and the status bar. */
final class WorkspaceView extends BorderPane {
    private final Context context;
    private final WorkspaceModel model;
    private final MapModel map;
    private final MapView mapView;

    WorkspaceView(ConsoleWindow window, Context context) {
        this.context = context;
        model = context.model();
        map = new MapModel(model, context.palette());
        SimulationModel simulation = new SimulationModel(model);
        WorkspaceActions actions = new WorkspaceActions(context, map, simulation);
        mapView = new MapView(map, Menus.forMap(actions));
        Panels panels = new Panels(context, actions.operator.live);
        Region sideBar = fixedWidth(sideBar(), 170);
        Region inspector = fixedWidth(new Inspector(context, map, simulation), 260);
        List<Action> moves = List.of(
                move(1, "The side bar", sideBar),
                move(2, "The map", mapView),
                move(3, "The inspector", inspector),
                move(4, "The tabs", panels));
        VBox centre = new VBox(
                new MapBar(actions, map, simulation),
                new TimeSlider(model, simulation),
                Controls.growing(mapView),
                new Legend(map));
        centre.setMinWidth(320);
        SplitPane across = new SplitPane(sideBar, centre, inspector);
        SplitPane down = new SplitPane(across, panels);
        down.setOrientation(Orientation.VERTICAL);
        SplitPane.setResizableWithParent(panels, false);
        setTop(top(window, actions, panels, moves));
        setCenter(down);
        setBottom(statusBar());
        Scene scene = context.sheets().getScene();
        across.setDividerPositions(206 / scene.getWidth(), 1 - 290 / scene.getWidth());
        down.setDividerPositions(1 - Math.max(166, scene.getHeight() * 0.2) / (scene.getHeight() - 66));
        model.snapshotValue().addListener((source, before, now) -> {
            if (now.revision() != before.revision()) {
                model.alertProperty().set("");
            }
        });
    }

    /** The map is not in the scene, and cannot take the keyboard, until its split pane has a skin. */
    void focusMap() {
        applyCss();
        mapView.requestFocus();
    }

    private Node top(ConsoleWindow window, WorkspaceActions actions, Panels panels, List<Action> moves) {
        OperatorActions operator = actions.operator;
        Controls.follow(operator.live.staleValue(), on -> mapView.pseudoClassStateChanged(MapBar.STALE, on));
        SelectionField selection = new SelectionField(model);
        return new VBox(
                header(
                        new Menus(window).forWorkspace(actions, map, panels, selection::requestFocus, moves),
                        selection,
                        operator.mode),
                banner("live-trouble", operator.live.errorValue(), null),
                banner("select-error", selection.errorValue(), selection::clear),
                banner(
                        "alert",
                        model.alertProperty(),
                        () -> model.alertProperty().set("")),
                banner(
                        "trouble",
                        model.snapshotValue()
                                .map(snapshot -> snapshot.trouble()
                                        .map(cause -> "Showing the last good state. " + cause)
                                        .orElse("")),
                        null));
    }

    private static Action move(int number, String name, Node pane) {
        return Action.of(
                "move-" + number,
                name,
                "Alt+" + number,
                () -> Controls.keyboardStops(pane).findFirst().orElse(pane).requestFocus());
    }

    private HBox header(MenuBar menus, SelectionField selection, ObjectProperty<WorkspaceModel.Mode> chosenMode) {
        menus.setMinWidth(USE_PREF_SIZE);
        Label name = Controls.withId(Controls.styled(new Label(), "cluster-name"), "cluster-title");
        name.textProperty()
                .bind(model.designValue().map(design -> design.cluster().name()));
        name.setMaxWidth(220);
        selection.setPrefWidth(200);
        selection.setMaxWidth(560);
        ComboBox<Colouring.Mode> colour = Controls.named(
                Controls.choice(
                        "colour",
                        List.of(Colouring.Mode.values()),
                        Controls::title,
                        map.colourModeProperty().get()),
                "Colour the nodes by");
        colour.valueProperty().bindBidirectional(map.colourModeProperty());
        colour.setMinWidth(USE_PREF_SIZE);
        HBox modes = MapBar.segments("mode-", List.of(WorkspaceModel.Mode.values()), chosenMode, (mode, button) -> {});
        return Controls.styled(
                Controls.row(
                        menus,
                        name,
                        modes,
                        Controls.spacer(),
                        Controls.growing(selection),
                        Controls.fixed("Colour", Styles.TEXT_MUTED),
                        colour),
                "header");
    }

    private Region sideBar() {
        return Controls.styled(
                new VBox(
                        new TagSheets(context).list(),
                        new QueueSheets(context).list(),
                        Controls.growing(new SetSheets(context).list())),
                "side-bar");
    }

    private static Region fixedWidth(Region pane, double least) {
        pane.setMinSize(least, 0);
        SplitPane.setResizableWithParent(pane, false);
        return pane;
    }

    static Node banner(String id, ObservableValue<String> text, @Nullable Runnable dismiss) {
        Label label = Controls.withId(Controls.paragraph(""), id);
        label.textProperty().bind(text);
        HBox banner =
                Controls.styled(Controls.row(new FontIcon(Feather.ALERT_CIRCLE), label, Controls.spacer()), "banner");
        if (dismiss != null) {
            banner.getChildren().add(Controls.iconButton(id + "-dismiss", Feather.X, "Dismiss", dismiss));
        }
        return Controls.shownWhen(banner, label.textProperty().isNotEmpty());
    }

    private StatusBar statusBar() {
        StatusBar bar = Controls.withId(new StatusBar(), "status");
        bar.setFocusTraversable(false);
        bar.textProperty().bind(model.statusProperty());
        bar.progressProperty()
                .bind(model.pendingProperty()
                        .map(pending -> pending.intValue() > 0 ? ProgressIndicator.INDETERMINATE_PROGRESS : 0));
        Label home = Controls.styled(new Label("Saved in " + model.session().home()), Styles.TEXT_MUTED);
        home.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        home.setMaxWidth(520);
        bar.getRightItems().add(home);
        return bar;
    }
}
