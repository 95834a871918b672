package org.placewright.views.shell;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.layout.MapSubject;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.map.Legend;
import org.placewright.views.map.MapModel;
import org.placewright.views.map.MapView;

/** The Racks page: the fronts or the floor, with the map's colourings and selection. */
final class RacksPage extends VBox {
    RacksPage(Context context, MapModel ofNetwork, WorkspaceActions actions, ObservableValue<Boolean> showing) {
        WorkspaceModel model = context.model();
        MapModel map = new MapModel(model, context.palette(), showing, MapSubject.OfRacks.FRONTS);
        map.colourModeProperty().bindBidirectional(ofNetwork.colourModeProperty());
        MapView view = Controls.withId(new MapView(map, Menus.forRacks(actions)), "racks");
        view.setAccessibleText("The racks");
        view.whenEmpty(
                "No racks are known.\nImport a RacksDB, NetBox's devices or a table of places, or use Add racks or From names.");
        Controls.follow(actions.operator.live.staleValue(), on -> view.pseudoClassStateChanged(ModeBar.STALE, on));
        ObjectProperty<MapSubject.OfRacks> side = new SimpleObjectProperty<>(MapSubject.OfRacks.FRONTS);
        Controls.onChange(side, () -> map.subjectProperty().set(side.get()));
        getChildren()
                .addAll(
                        Controls.toolBar(
                                ModeBar.segments(
                                        "racks-",
                                        List.of(MapSubject.OfRacks.values()),
                                        side,
                                        (one, button) -> button.setText(Controls.title(one))),
                                MapPage.colours(map, "rack-colour"),
                                Controls.shownWhen(
                                        Controls.row(
                                                actions.addRacks.button(Feather.PLUS, "Add racks"),
                                                actions.deriveRacks.button(Feather.TYPE, "From names")),
                                        model.editableValue()),
                                new HBox(
                                        Controls.iconButton(
                                                "racks-zoom-out",
                                                Feather.ZOOM_OUT,
                                                "Zoom out",
                                                () -> map.zoom(1 / 1.5)),
                                        Controls.iconButton(
                                                "racks-zoom-in", Feather.ZOOM_IN, "Zoom in", () -> map.zoom(1.5)),
                                        Controls.iconButton(
                                                "racks-find",
                                                Feather.CROSSHAIR,
                                                "Zoom to the selection",
                                                map::zoomToSelection),
                                        Controls.iconButton("racks-fit", Feather.MAXIMIZE, "Fit the racks", map::fit))),
                        Controls.growing(view),
                        new Legend(map));
    }
}
