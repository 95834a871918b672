package org.placewright.views.table;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.placewright.views.common.Controls;
import org.placewright.views.common.FittingCell;

/** A cell of a line. The first of each line has its indent, and the arrow that opens or closes it. */
final class LineCell<R> extends FittingCell<Line<R>> {
    static final double BADGE = 10;
    private static final double INDENT = 16;

    private final Supplier<Optional<Column<R>>> column;
    private final Consumer<Line<R>> toggle;
    private @Nullable Label badge;
    private @Nullable StackPane arrow;

    LineCell(Supplier<Optional<Column<R>>> column, Consumer<Line<R>> toggle) {
        this.column = column;
        this.toggle = toggle;
    }

    @Override
    public void updateItem(@Nullable String text, boolean empty) {
        // The superclass would keep the graphic of the line before.
        if (!isEditing()) {
            setGraphic(null);
        }
        super.updateItem(text, empty);
        if (text == null || empty || isEditing()) {
            return;
        }
        if (indent() > 0) {
            setGraphic(arrowOf(line().orElseThrow()));
        } else if (has(Column.Trait.BADGE) && !text.isEmpty() && !text.contains(",")) {
            setText("");
            setGraphic(badgeOf(text));
        }
    }

    /** The same text may come to stand for another line, or for one that has been opened. */
    @Override
    protected boolean isItemChanged(@Nullable String before, @Nullable String now) {
        return isFirst() || super.isItemChanged(before, now);
    }

    @Override
    public void startEdit() {
        if (has(Column.Trait.EDITABLE) && line().filter(line -> !line.isGroup()).isPresent()) {
            super.startEdit();
        } else {
            // The table would go on taking the cell for one that is being edited.
            getTableView().edit(-1, null);
        }
    }

    @Override
    protected boolean isBold() {
        return line().filter(Line::isGroup).isPresent();
    }

    @Override
    protected double besideText() {
        return indent() + (has(Column.Trait.BADGE) ? BADGE : 0);
    }

    private boolean isFirst() {
        return getTableView() != null && getTableView().getVisibleLeafIndex(getTableColumn()) == 0;
    }

    private double indent() {
        return isFirst() ? line().map(LineCell::indentOf).orElse(0.0) : 0;
    }

    static double indentOf(Line<?> line) {
        return line.depth() == 0 && line.fold() == Line.Fold.NONE ? 0 : INDENT * (line.depth() + 1);
    }

    private boolean has(Column.Trait trait) {
        return column.get().filter(own -> own.has(trait)).isPresent();
    }

    private Optional<Line<R>> line() {
        return getTableView() == null
                        || getIndex() < 0
                        || getIndex() >= getTableView().getItems().size()
                ? Optional.empty()
                : Optional.of(getTableView().getItems().get(getIndex()));
    }

    private Node badgeOf(String word) {
        Label label = Objects.requireNonNullElseGet(badge, Label::new);
        badge = label;
        if (!word.equals(label.getText())) {
            label.setText(word);
            label.getStyleClass().setAll("label", "badge", word);
        }
        return label;
    }

    private Node arrowOf(Line<R> line) {
        StackPane pane = Objects.requireNonNullElseGet(arrow, this::newArrow);
        arrow = pane;
        pane.setPrefSize(indent() - getGraphicTextGap(), 20);
        Node shape = pane.getChildren().get(0);
        shape.setVisible(line.fold() != Line.Fold.NONE);
        shape.setRotate(line.fold() == Line.Fold.OPEN ? 90 : 0);
        return pane;
    }

    private StackPane newArrow() {
        StackPane pane = Controls.styled(new StackPane(Controls.styled(new Region(), "fold-arrow")), "fold");
        pane.setOnMousePressed(event -> {
            line().filter(line -> line.fold() != Line.Fold.NONE).ifPresent(toggle);
            event.consume();
        });
        pane.setOnMouseReleased(Event::consume);
        pane.setOnMouseClicked(Event::consume);
        return pane;
    }
}
