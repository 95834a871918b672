package org.placewright.views.common;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.transformation.SortedList;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;

/** A table's rows as they change. The sort order stays, the selection follows its row, and a table that is scrolled keeps the same row on top. */
public final class TableRows<R> {
    private final TableView<R> table;
    private final Function<R, Object> key;
    private final ObservableList<R> rows = FXCollections.observableArrayList();
    private boolean updating;

    public TableRows(TableView<R> table, Function<R, Object> key, Consumer<R> picked) {
        this.table = table;
        this.key = key;
        SortedList<R> sorted = new SortedList<>(rows);
        sorted.comparatorProperty().bind(table.comparatorProperty());
        table.setItems(sorted);
        table.getSelectionModel().selectedItemProperty().addListener((source, before, row) -> {
            if (row != null && !updating) {
                picked.accept(row);
            }
        });
    }

    public void show(List<R> latest) {
        if (!latest.equals(rows)) {
            Optional<Object> selected = Optional.ofNullable(
                            table.getSelectionModel().getSelectedItem())
                    .map(key);
            Optional<VirtualFlow<?>> flow = table.lookup(".virtual-flow") instanceof VirtualFlow<?> found
                    ? Optional.of(found)
                    : Optional.empty();
            int top = flow.<IndexedCell<?>>map(VirtualFlow::getFirstVisibleCell)
                    .map(cell -> cell.getIndex())
                    .orElse(0);
            Optional<Object> anchor = top > 0 && top < rows.size()
                    ? Optional.of(key.apply(table.getItems().get(top)))
                    : Optional.empty();
            updating = true;
            rows.setAll(latest);
            mark(selected);
            anchor.map(this::indexOf)
                    .filter(index -> index >= 0 && index != top)
                    .ifPresent(table::scrollTo);
        }
    }

    /** Selects the row of a key, or none, without reporting it. */
    public void mark(Optional<?> wanted) {
        updating = true;
        wanted.map(this::indexOf)
                .filter(index -> index >= 0)
                .ifPresentOrElse(
                        index -> table.getSelectionModel().select((int) index),
                        table.getSelectionModel()::clearSelection);
        updating = false;
    }

    private int indexOf(Object wanted) {
        return IntStream.range(0, rows.size())
                .filter(index -> key.apply(table.getItems().get(index)).equals(wanted))
                .findFirst()
                .orElse(-1);
    }
}
