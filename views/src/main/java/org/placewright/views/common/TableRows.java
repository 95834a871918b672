package org.placewright.views.common;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import org.placewright.model.text.Refusal;

/**
 * A table's rows as they change. They are worked out and sorted in the background, the selection follows its row, and a table
 * that is scrolled keeps the same row on top. The columns' values are asked for on any thread.
 */
public final class TableRows<R> {
    private final TableView<R> table;
    private final Function<R, Object> key;
    private final LatestTask loading;
    private final Consumer<Refusal> refused;
    private Supplier<List<R>> source = List::of;
    private List<R> shown = List.of();
    private Optional<?> marked = Optional.empty();
    private boolean updating;

    public TableRows(WorkspaceModel model, TableView<R> table, Function<R, Object> key, Consumer<R> picked) {
        this.table = table;
        this.key = key;
        loading = new LatestTask(model.threads());
        refused = model::report;
        table.setSortPolicy(sorted -> {
            show(source);
            return true;
        });
        table.getSelectionModel().selectedItemProperty().addListener((value, before, row) -> {
            if (!updating) {
                marked = Optional.ofNullable(row).map(key);
                Optional.ofNullable(row).ifPresent(picked);
            }
        });
    }

    public void show(Supplier<List<R>> rows) {
        source = rows;
        List<UnaryOperator<List<R>>> sorts =
                table.getSortOrder().stream().map(column -> sortBy(column)).toList();
        loading.computeNext(
                () -> {
                    List<R> sorted = rows.get();
                    // Each sort keeps the order of equals, so the first column goes last.
                    for (int at = sorts.size() - 1; at >= 0; at--) {
                        sorted = sorts.get(at).apply(sorted);
                    }
                    return sorted;
                },
                this::replace,
                refused);
    }

    private <V> UnaryOperator<List<R>> sortBy(TableColumn<R, V> column) {
        Comparator<V> order = column.getSortType() == TableColumn.SortType.ASCENDING
                ? column.getComparator()
                : column.getComparator().reversed();
        return rows -> rows.stream()
                .map(row -> Map.entry(column.getCellObservableValue(row).getValue(), row))
                .sorted(Map.Entry.comparingByKey(order))
                .map(Map.Entry::getValue)
                .toList();
    }

    private void replace(List<R> latest) {
        if (!latest.equals(shown)) {
            int top = table.lookup(".virtual-flow") instanceof VirtualFlow<?> flow && flow.getFirstVisibleCell() != null
                    ? flow.getFirstVisibleCell().getIndex()
                    : 0;
            Optional<Object> anchor =
                    top > 0 && top < shown.size() ? Optional.of(key.apply(shown.get(top))) : Optional.empty();
            shown = latest;
            updating = true;
            table.getSelectionModel().clearSelection();
            table.getItems().setAll(latest);
            mark(marked);
            anchor.map(this::indexOf)
                    .filter(index -> index >= 0 && index != top)
                    .ifPresent(table::scrollTo);
        }
    }

    /** Selects the row of a key, or none, without reporting it. */
    public void mark(Optional<?> wanted) {
        marked = wanted;
        updating = true;
        wanted.map(this::indexOf)
                .filter(index -> index >= 0)
                .ifPresentOrElse(
                        index -> table.getSelectionModel().select((int) index),
                        table.getSelectionModel()::clearSelection);
        updating = false;
    }

    private int indexOf(Object wanted) {
        return IntStream.range(0, shown.size())
                .filter(index -> key.apply(shown.get(index)).equals(wanted))
                .findFirst()
                .orElse(-1);
    }
}
