package org.placewright.views.map;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import org.placewright.model.fabric.Network;
import org.placewright.model.layout.MapSubject;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Design;
import org.placewright.views.common.Controls;

/** What the map shows of a cluster with several networks, with rails or with directors. Each choice is there only if it is one. */
public final class NetworkChoices {
    private NetworkChoices() {}

    public static HBox of(MapModel map) {
        ObservableValue<Design> design = map.workspace().designValue();
        ComboBox<String> network = Controls.named(
                Controls.choice(
                        "network",
                        List.of(""),
                        name -> name.isEmpty()
                                ? map.workspace()
                                        .design()
                                        .fabric()
                                        .networks()
                                        .get(0)
                                        .name()
                                : name,
                        ""),
                "The network on the map");
        ComboBox<Integer> rail = Controls.named(
                Controls.choice("rail", List.of(-1), one -> railLabel(map, one), -1), "The rail on the map");
        CheckBox chips =
                Controls.named(Controls.withId(new CheckBox("Chips"), "show-chips"), "Show each chip of a director");
        Controls.follow(
                design.map(now ->
                        now.fabric().networks().stream().map(Network::name).toList()),
                names -> {
                    String chosen = network.getValue();
                    network.getItems().clear();
                    network.getItems()
                            .setAll(Stream.concat(Stream.of(""), names.stream().skip(1))
                                    .toList());
                    network.setValue(network.getItems().contains(chosen) ? chosen : "");
                });
        Controls.follow(map.layoutValue().map(layout -> layout.lanes().labels()), labels -> {
            rail.getItems().setAll(IntStream.range(-1, labels.size()).boxed().toList());
            rail.setValue(-1);
        });
        rail.setVisibleRowCount(17);
        Controls.onChange(
                rail.valueProperty(), () -> map.railProperty().set(Objects.requireNonNullElse(rail.getValue(), -1)));
        Stream.of(network.valueProperty(), chips.selectedProperty())
                .forEach(source -> Controls.onChange(
                        source,
                        () -> map.subjectProperty()
                                .set(new MapSubject.OfNetwork(
                                        Objects.requireNonNullElse(network.getValue(), ""), !chips.isSelected()))));
        HBox row = Controls.row(
                Controls.shownWhen(network, Bindings.size(network.getItems()).greaterThan(1)),
                Controls.shownWhen(rail, Bindings.size(rail.getItems()).greaterThan(1)),
                Controls.shownWhen(chips, map.layoutValue().map(layout -> layout.hasChassis() || chips.isSelected())));
        return Controls.shownWhen(
                row, network.visibleProperty().or(rail.visibleProperty()).or(chips.visibleProperty()));
    }

    private static String railLabel(MapModel map, int rail) {
        List<String> labels = map.layout().lanes().labels();
        return rail < 0 || rail >= labels.size() ? "All rails" : Words.capitalised(labels.get(rail));
    }
}
