package org.placewright.views.overview;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;

/** A list of like parts of a pane. The parts are used again for the next values, so that a new reading leaves the keyboard where it is. */
final class Repeated<V> {
    /** In a grid, a part's nodes are the cells of one row. */
    record Part<V>(List<Node> nodes, Consumer<V> show) {}

    private final Pane pane;
    private final Supplier<Part<V>> maker;
    private final List<Part<V>> parts = new ArrayList<>();

    Repeated(Pane pane, Supplier<Part<V>> maker) {
        this.pane = pane;
        this.maker = maker;
    }

    void show(List<V> values) {
        while (parts.size() > values.size()) {
            pane.getChildren().removeAll(parts.remove(parts.size() - 1).nodes);
        }
        while (parts.size() < values.size()) {
            Part<V> part = maker.get();
            parts.add(part);
            if (pane instanceof GridPane grid) {
                grid.addRow(grid.getRowCount(), part.nodes.toArray(Node[]::new));
            } else {
                pane.getChildren().addAll(part.nodes);
            }
        }
        IntStream.range(0, values.size()).forEach(at -> parts.get(at).show.accept(values.get(at)));
    }
}
