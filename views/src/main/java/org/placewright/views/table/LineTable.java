package org.placewright.views.table;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.InvalidationListener;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import org.jspecify.annotations.Nullable;

/**
 * The control that shows a table's lines. New lines keep the selection, the keyboard's line and the line on top, and taking them
 * costs the JavaFX thread no more than a copy of their list and a look-up for each that is selected.
 */
final class LineTable<R> extends TableView<Line<R>> {
    private static final PseudoClass MARKED = PseudoClass.getPseudoClass("marked");
    private static final PseudoClass GROUP = PseudoClass.getPseudoClass("group");
    /** JavaFX is slow to select very many rows, so more than these are only painted as selected. */
    private static final int MOST_SELECTED = 2_000;

    private Optional<TableLines<R>> shown = Optional.empty();
    private Set<?> marked = Set.of();
    private boolean isToReveal;
    private boolean isUpdating;
    private Consumer<List<R>> picked = rows -> {};

    /** @param activate is given the line of a double click or of Enter */
    LineTable(Consumer<Line<R>> toggle, Consumer<Line<R>> activate) {
        getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE, "lines");
        setFixedCellSize(24);
        setEditable(true);
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        getSelectionModel().getSelectedIndices().addListener((InvalidationListener) indexes -> {
            if (!isUpdating && !getSelectionModel().isEmpty()) {
                pick(getSelectionModel().getSelectedIndices().stream()
                        .map(getItems()::get)
                        .toList());
            }
        });
        setRowFactory(table -> new LineRow(activate));
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (getEditingCell() == null && press(event, toggle, activate)) {
                event.consume();
            }
        });
    }

    void onPick(Consumer<List<R>> value) {
        picked = value;
    }

    /** The rows of the selected lines. */
    List<R> selectedRows() {
        return rowsOf(markedLines().mapToObj(getItems()::get).toList());
    }

    void show(TableLines<R> latest) {
        int top = flow().map(VirtualFlow::getFirstVisibleCell)
                .map(cell -> cell.getIndex())
                .orElse(0);
        int anchor = top > 0 && top < getItems().size()
                ? latest.indexOf(getItems().get(top).key())
                : -1;
        Optional<Object> focused =
                Optional.ofNullable(getFocusModel().getFocusedItem()).map(Line::key);
        shown = Optional.of(latest);
        quietly(() -> {
            getSelectionModel().clearSelection();
            getItems().setAll(latest.lines());
            selectMarked();
            focused.map(latest::indexOf)
                    .filter(index -> index >= 0 && !isToReveal)
                    .ifPresent(getFocusModel()::focus);
        });
        if (anchor >= 0 && anchor != top) {
            scrollTo(anchor);
        }
        reveal();
        isToReveal = false;
    }

    /** Selects the rows of some keys without reporting it. If none is there yet, the next lines are scrolled to them. */
    void mark(Set<?> keys) {
        marked = keys;
        isToReveal = !keys.isEmpty();
        quietly(this::selectMarked);
        repaintMarks();
        reveal();
    }

    void selectEveryLine() {
        pick(List.copyOf(getItems()));
        quietly(this::selectMarked);
    }

    private void pick(List<Line<R>> lines) {
        marked = lines.stream().map(Line::key).collect(Collectors.toSet());
        isToReveal = false;
        repaintMarks();
        picked.accept(rowsOf(lines));
    }

    /** A row of an open group may be selected beside the group's own line. */
    private List<R> rowsOf(List<Line<R>> lines) {
        Set<R> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return lines.stream()
                .flatMap(line -> line.rows().stream())
                .filter(seen::add)
                .toList();
    }

    private IntStream markedLines() {
        return shown.stream()
                .flatMapToInt(lines -> marked.stream().mapToInt(lines::indexOf))
                .filter(index -> index >= 0)
                .sorted()
                .distinct();
    }

    private void selectMarked() {
        getSelectionModel().clearSelection();
        int[] lines = marked.size() > MOST_SELECTED ? new int[0] : markedLines().toArray();
        if (lines.length > 0) {
            getSelectionModel().selectIndices(lines[0], lines);
        }
    }

    private void reveal() {
        if (isToReveal) {
            markedLines().findFirst().ifPresent(line -> {
                isToReveal = false;
                if (flow().filter(flow -> flow.getFirstVisibleCell() != null
                                && flow.getFirstVisibleCell().getIndex() <= line
                                && line <= flow.getLastVisibleCell().getIndex())
                        .isEmpty()) {
                    scrollTo(Math.max(0, line - 3));
                }
            });
        }
    }

    private void repaintMarks() {
        for (Node node : lookupAll(".table-row-cell")) {
            if (node instanceof TableRow<?> row) {
                row.pseudoClassStateChanged(
                        MARKED, row.getItem() instanceof Line<?> line && marked.contains(line.key()));
            }
        }
    }

    private boolean press(KeyEvent event, Consumer<Line<R>> toggle, Consumer<Line<R>> activate) {
        Line<R> line = getFocusModel().getFocusedItem();
        if (event.getCode() == KeyCode.A && event.isShortcutDown() && !event.isShiftDown()) {
            selectEveryLine();
        } else if (line == null || event.isShortcutDown() || event.isAltDown()) {
            return false;
        } else if (event.getCode() == KeyCode.ENTER) {
            activate.accept(line);
        } else if ((event.getCode() == KeyCode.RIGHT && line.fold() == Line.Fold.CLOSED)
                || (event.getCode() == KeyCode.LEFT && line.fold() == Line.Fold.OPEN)) {
            toggle.accept(line);
        } else if (event.getCode() == KeyCode.RIGHT || event.getCode() == KeyCode.LEFT) {
            scrollSideways(event.getCode() == KeyCode.RIGHT ? 1 : -1);
        } else if (event.getCode() == KeyCode.DOWN && getSelectionModel().isEmpty()) {
            // JavaFX would skip the line that has the keyboard.
            getSelectionModel().clearAndSelect(getFocusModel().getFocusedIndex());
        } else {
            return false;
        }
        return true;
    }

    private void scrollSideways(int direction) {
        for (Node node : lookupAll(".scroll-bar")) {
            if (node instanceof ScrollBar bar && bar.getOrientation() == Orientation.HORIZONTAL && bar.isVisible()) {
                bar.setValue(Math.max(bar.getMin(), Math.min(bar.getMax(), bar.getValue() + direction * 120)));
            }
        }
    }

    private Optional<VirtualFlow<?>> flow() {
        return lookup(".virtual-flow") instanceof VirtualFlow<?> flow ? Optional.of(flow) : Optional.empty();
    }

    private void quietly(Runnable update) {
        isUpdating = true;
        try {
            update.run();
        } finally {
            isUpdating = false;
        }
    }

    private final class LineRow extends TableRow<Line<R>> {
        LineRow(Consumer<Line<R>> activate) {
            // New lines move the rows about, so the button may be let go over another, which makes no click.
            setOnMousePressed(event -> {
                if (event.getClickCount() == 2
                        && event.getButton() == MouseButton.PRIMARY
                        && !isEmpty()
                        && getEditingCell() == null) {
                    activate.accept(getItem());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Line<R> line, boolean empty) {
            super.updateItem(line, empty);
            pseudoClassStateChanged(GROUP, line != null && !empty && line.isGroup());
            pseudoClassStateChanged(MARKED, line != null && !empty && marked.contains(line.key()));
        }
    }
}
