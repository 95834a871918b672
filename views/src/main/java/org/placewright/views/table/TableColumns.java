package org.placewright.views.table;

import atlantafx.base.theme.Styles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.views.common.Controls;
import org.placewright.views.common.FittingCell;

/** The control's columns, kept in step with those of the data and with the user's choice. */
final class TableColumns<R> {
    private static final double HEADING_EXTRA = 10;
    private static final double SORT_ARROW = 18;
    private static final int LINES_FITTED_AHEAD = 50;

    interface Listener<R> {
        void filter(String title, Node at);

        void toggle(Line<R> line);

        void edit(String title, R row, String typed);
    }

    private final TableView<Line<R>> table;
    private final ColumnChoice choice;
    private final Listener<R> listener;
    private final Map<String, TableColumn<Line<R>, String>> controls = new HashMap<>();
    private Map<String, Column<R>> current = Map.of();
    private boolean isUpdating;

    TableColumns(TableView<Line<R>> table, ColumnChoice choice, Listener<R> listener) {
        this.table = table;
        this.choice = choice;
        this.listener = listener;
        table.getColumns().addListener((InvalidationListener) moved -> {
            if (!isUpdating) {
                choice.setOrder(
                        table.getColumns().stream().map(TableColumn::getText).toList());
            }
        });
    }

    void show(TableLines<R> lines, TableQuery query) {
        current = lines.shown().stream()
                .collect(Collectors.toMap(Column::title, column -> column, (one, other) -> one, LinkedHashMap::new));
        List<TableColumn<Line<R>, String>> wanted = current.values().stream()
                .map(column -> controls.computeIfAbsent(column.title(), any -> create(column)))
                .toList();
        if (!wanted.equals(table.getColumns())) {
            isUpdating = true;
            table.getColumns().setAll(wanted);
            isUpdating = false;
        }
        for (TableColumn<Line<R>, String> control : wanted) {
            Column<R> column = Objects.requireNonNull(current.get(control.getText()));
            boolean isFirst = control.equals(wanted.get(0));
            control.getGraphic()
                    .pseudoClassStateChanged(
                            Styles.STATE_ACCENT, query.filters().containsKey(column.title()));
            double heading = FittingCell.widthOf(column.title(), true)
                    + HEADING_EXTRA
                    + (table.getSortOrder().contains(control) ? SORT_ARROW : 0);
            FittingCell.fit(
                    control,
                    lines.lines().stream()
                            .limit(LINES_FITTED_AHEAD)
                            .mapToDouble(line -> FittingCell.widthOf(line.text(column), line.isGroup())
                                    + (isFirst ? LineCell.indentOf(line) : 0)
                                    + (column.has(Column.Trait.BADGE) ? LineCell.BADGE : 0))
                            .reduce(heading, Math::max));
        }
    }

    /** The next lines get columns as the table first had them. */
    void reset(List<String> titles) {
        choice.reset(titles);
        controls.clear();
    }

    private TableColumn<Line<R>, String> create(Column<R> first) {
        String title = first.title();
        Supplier<Optional<Column<R>>> column = () -> Optional.ofNullable(current.get(title));
        TableColumn<Line<R>, String> control = new TableColumn<>(title);
        control.setCellValueFactory(cell -> new ReadOnlyStringWrapper(
                column.get().map(cell.getValue()::text).orElse("")));
        control.setCellFactory(any -> new LineCell<>(column, listener::toggle));
        control.setOnEditCommit(
                event -> listener.edit(title, event.getRowValue().rows().get(0), event.getNewValue()));
        if (first.isNumeric()) {
            control.getStyleClass().add("figure");
        }

        Node funnel = Controls.styled(new StackPane(new FontIcon(Feather.FILTER)), "column-filter");
        funnel.setId("filter-" + title.toLowerCase(Locale.ROOT).replaceAll("\\W+", "-"));
        funnel.addEventHandler(MouseEvent.MOUSE_PRESSED, Event::consume);
        funnel.addEventHandler(MouseEvent.MOUSE_RELEASED, Event::consume);
        funnel.setOnMouseClicked(event -> listener.filter(title, funnel));
        control.setGraphic(funnel);

        control.setPrefWidth(40);
        choice.width(title).ifPresent(width -> FittingCell.keep(control, width));
        Controls.onChange(control.widthProperty(), () -> {
            if (FittingCell.wasResized(control)) {
                choice.setWidth(title, control.getWidth());
            }
        });
        return control;
    }
}
