package org.placewright.views.table;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Derived;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** A table with its tool bar: filters, groups, the choice of columns, copy and CSV. Its rows follow the snapshots while it can be seen. */
public final class DataTable<R> extends VBox {
    private static final KeyCombination COPY = KeyCombination.keyCombination("Shortcut+C");

    /** Takes what was typed into a cell of an editable column. */
    public interface Editor<R> {
        void edit(String column, R row, String typed);
    }

    private final WorkspaceModel model;
    private final String id;
    private final RowKind<R> kind;
    private final ColumnChoice choice;
    private final LineTable<R> table = new LineTable<>(this::toggle, this::activate);
    private final TableColumns<R> columns;
    private final Derived<TableLines<R>> loading;
    private final LatestTask copying;
    private final Label placeholder = Controls.styled(Controls.muted(""), "empty-page");
    private final Label count = Controls.fixed("", Styles.TEXT_MUTED);
    private final Label error = Controls.paragraph("", "field-error", "hint");
    private final ComboBox<String> group;
    private final FlowPane bar = Controls.toolBar();
    private final FlowPane chips = Controls.styled(Controls.flow(List.of()), "filter-chips");
    private TableQuery query = TableQuery.PLAIN;
    private Set<?> opened = Set.of();
    private Optional<TableLines<R>> shown = Optional.empty();
    private Supplier<String> whenEmpty = () -> "";
    private Supplier<List<MenuItem>> actions = List::of;
    private Consumer<R> activated = row -> {};
    private Editor<R> editor = (column, row, typed) -> {};

    /** The owner makes the first {@link #reload}. The source reads its other inputs at once, and leaves the slow part to its supplier. */
    public DataTable(
            Context context,
            String id,
            RowKind<R> kind,
            ObservableValue<Boolean> showing,
            Function<Snapshot, Supplier<TableData<R>>> source) {
        model = context.model();
        this.id = id;
        this.kind = kind;
        choice = new ColumnChoice(context.remembered(), id);
        columns = new TableColumns<>(table, choice, new Headings());
        copying = model.task("Copying the rows");
        // New lines would end an edit, so none are made meanwhile.
        ObservableValue<Boolean> isWanted = Bindings.createBooleanBinding(
                () -> showing.getValue() && table.getEditingCell() == null, showing, table.editingCellProperty());
        loading = new Derived<TableLines<R>>(
                        model,
                        "Listing the " + kind.noun() + "s",
                        isWanted,
                        snapshot -> lines(source.apply(snapshot)),
                        this::show)
                .onRefusal(this::refuse);

        table.setId(id);
        table.setAccessibleText(Words.capitalised(id.replace('-', ' ')));
        table.setPlaceholder(placeholder);
        table.setSortPolicy(any -> {
            change(query.sorted(table.getSortOrder().stream()
                    .map(column -> new TableQuery.Sort(
                            column.getText(), column.getSortType() == TableColumn.SortType.ASCENDING))
                    .toList()));
            return true;
        });
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (COPY.match(event) && table.getEditingCell() == null) {
                copy();
                event.consume();
            }
        });
        ContextMenu menu = new ContextMenu();
        table.setOnContextMenuRequested(event -> {
            menu.getItems().setAll(menuItems());
            menu.show(getScene().getWindow(), event.getScreenX(), event.getScreenY());
        });

        group = Controls.named(
                Controls.choice(
                        id + "-group",
                        List.of(""),
                        title -> title.isEmpty()
                                ? "No groups"
                                : "By " + title.toLowerCase(Locale.ROOT).replace("qos", "QOS"),
                        ""),
                "Group the rows");
        group.setPrefWidth(118);
        Controls.onChange(
                group.valueProperty(), () -> change(query.grouped(Objects.requireNonNullElse(group.getValue(), ""))));
        count.setId(id + "-count");
        error.setId(id + "-error");
        bar.getChildren()
                .addAll(
                        Controls.shownWhen(
                                group, Bindings.size(group.getItems()).greaterThan(1)),
                        menuButton("filter", Feather.FILTER, "Filter", this::filterItems),
                        menuButton("columns", Feather.COLUMNS, "Columns", this::columnItems),
                        Controls.named(
                                Controls.tool(id + "-copy", Feather.COPY, "Copy", this::copy),
                                "Copy the selected rows, or all"),
                        Controls.named(
                                Controls.tool(
                                        id + "-csv",
                                        Feather.DOWNLOAD,
                                        "CSV",
                                        () -> shown.ifPresent(lines -> TableExport.show(context, id, lines))),
                                "Save the rows as CSV"),
                        count);
        getChildren()
                .addAll(
                        bar,
                        Controls.shownWhen(chips, Bindings.isNotEmpty(chips.getChildren())),
                        Controls.shownWhen(error, error.textProperty().isNotEmpty()),
                        Controls.growing(table));
    }

    /** The owner's own controls, which come first in the tool bar. */
    public void lead(Node... controls) {
        bar.getChildren().addAll(0, List.of(controls));
    }

    /** A line of text between the tool bar and the rows. */
    public void explain(Label note) {
        getChildren()
                .add(
                        1,
                        Controls.shownWhen(
                                Controls.styled(note, "page-note"),
                                note.textProperty().isNotEmpty()));
    }

    public void whenEmpty(Supplier<String> text) {
        whenEmpty = text;
    }

    /** Hears of the rows that the user selects. A group's line stands for all its rows. */
    public void onPick(Consumer<List<R>> listener) {
        table.onPick(listener);
    }

    /** For a double click or Enter on a row. */
    public void onActivate(Consumer<R> listener) {
        activated = listener;
    }

    public void onEdit(Editor<R> value) {
        editor = value;
    }

    /** The first entries of the table's menu. */
    public void offer(Supplier<List<MenuItem>> items) {
        actions = items;
    }

    public List<R> selectedRows() {
        return table.selectedRows();
    }

    /** Selects the rows of these keys, and does not report it. The group of a single row is opened, once. */
    public void mark(Set<?> keys) {
        if (keys.size() == 1 && !keys.equals(opened)) {
            opened = keys;
            shown.flatMap(lines -> lines.closedGroupOf(keys.iterator().next())).ifPresent(this::toggle);
        }
        table.mark(keys);
    }

    public void selectAll() {
        table.selectEveryLine();
    }

    /** For when another input than the snapshot has changed. */
    public void reload() {
        loading.restart();
    }

    public void clearFilters() {
        change(query.unfiltered());
        table.scrollTo(0);
    }

    /** Shows why the rows could not be listed or a cell not be changed, until the next rows come. */
    public void refuse(Refusal refusal) {
        error.setText(Words.sentence(refusal.reason()));
        table.refresh();
    }

    private Supplier<TableLines<R>> lines(Supplier<TableData<R>> source) {
        TableQuery wanted = query;
        return () -> {
            TableData<R> data = source.get();
            return new TableLines<>(kind, data, choice.among(data.columns()), wanted);
        };
    }

    private void show(TableLines<R> lines) {
        shown = Optional.of(lines);
        error.setText("");
        columns.show(lines, query);
        table.show(lines);
        count.setText(lines.countText());
        placeholder.setText(lines.data().rows().isEmpty() ? whenEmpty.get() : "No row passes the filters.");
        List<String> groupings = Stream.concat(
                        Stream.of(""),
                        lines.data().columns().stream()
                                .filter(column -> column.has(Column.Trait.GROUPS))
                                .map(Column::title))
                .toList();
        group.getItems().retainAll(groupings);
        group.getItems()
                .addAll(groupings.stream()
                        .filter(title -> !group.getItems().contains(title))
                        .toList());
    }

    private void change(TableQuery wanted) {
        if (!wanted.filters().equals(query.filters())) {
            chips.getChildren()
                    .setAll(wanted.filters().entrySet().stream()
                            .map(filter -> Controls.styled(
                                    Controls.row(
                                            Controls.link(
                                                    filter.getKey() + ": " + filter.getValue(),
                                                    () -> filter(filter.getKey(), count)),
                                            Controls.iconButton(
                                                    "drop-filter",
                                                    Feather.X,
                                                    "Drop the filter on " + filter.getKey(),
                                                    () -> change(query.filtered(filter.getKey(), ColumnFilter.NONE)))),
                                    "chip"))
                            .toList());
        }
        if (!wanted.equals(query)) {
            query = wanted;
            reload();
        }
    }

    private void toggle(Line<R> line) {
        change(query.toggling(line.key()));
    }

    private void activate(Line<R> line) {
        if (line.isGroup()) {
            toggle(line);
        } else {
            activated.accept(line.rows().get(0));
        }
    }

    private void filter(String title, Node at) {
        shown.ifPresent(lines -> lines.data()
                .column(title)
                .ifPresent(column -> FilterPopup.show(
                        at,
                        model,
                        lines,
                        column,
                        query.filters().getOrDefault(title, ColumnFilter.NONE),
                        filter -> change(query.filtered(title, filter)))));
    }

    private void copy() {
        List<R> selected = table.selectedRows();
        shown.ifPresent(lines -> {
            List<R> rows = selected.isEmpty() ? lines.rows() : selected;
            copying.compute(
                    () -> lines.tabbed(rows),
                    text -> {
                        Controls.copy(text);
                        model.statusProperty().set("Copied " + Words.count(rows.size(), "row"));
                    },
                    this::refuse);
        });
    }

    private Button menuButton(String name, Feather icon, String text, Supplier<List<MenuItem>> items) {
        ContextMenu menu = new ContextMenu();
        Button button = Controls.tool(id + "-" + name, icon, text, () -> {});
        button.setOnAction(event -> {
            menu.getItems().setAll(items.get());
            menu.show(button, Side.BOTTOM, 0, 0);
        });
        return button;
    }

    /** The keyboard cannot reach a column's heading, so the menu has all that those do. */
    private List<MenuItem> menuItems() {
        List<MenuItem> items = new ArrayList<>(actions.get());
        if (!items.isEmpty()) {
            items.add(new SeparatorMenuItem());
        }
        items.addAll(List.of(
                new Menu(
                        "Sort by",
                        null,
                        table.getColumns().stream()
                                .map(column -> Controls.sortItem(table, column))
                                .toArray(MenuItem[]::new)),
                new Menu("Filter by", null, filterItems().toArray(MenuItem[]::new)),
                Controls.menuItem("Select all", this::selectAll),
                Controls.menuItem("Copy", this::copy)));
        return items;
    }

    private List<MenuItem> filterItems() {
        return offered().stream()
                .map(title -> Controls.menuItem(title, () -> filter(title, count)))
                .toList();
    }

    private List<MenuItem> columnItems() {
        List<MenuItem> items = new ArrayList<>();
        for (String title : offered()) {
            CheckMenuItem item = new CheckMenuItem(title);
            item.setMnemonicParsing(false);
            item.setSelected(table.getColumns().stream()
                    .anyMatch(column -> column.getText().equals(title)));
            item.setOnAction(event -> {
                choice.setShown(title, item.isSelected());
                reload();
            });
            items.add(item);
        }
        items.addAll(List.of(new SeparatorMenuItem(), Controls.menuItem("The usual columns", () -> {
            columns.reset(offered());
            reload();
        })));
        return items;
    }

    private List<String> offered() {
        return shown.stream()
                .flatMap(lines -> lines.data().columns().stream())
                .map(Column::title)
                .toList();
    }

    private final class Headings implements TableColumns.Listener<R> {
        @Override
        public void filter(String title, Node at) {
            DataTable.this.filter(title, at);
        }

        @Override
        public void toggle(Line<R> line) {
            DataTable.this.toggle(line);
        }

        @Override
        public void edit(String title, R row, String typed) {
            editor.edit(title, row, typed);
        }
    }
}
