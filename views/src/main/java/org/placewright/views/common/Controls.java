package org.placewright.views.common;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.controlsfx.control.PopOver;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/** Small controls, made the same way everywhere. Users' names may hold underscores, so nothing here parses mnemonics. */
public final class Controls {
    private static final String ONLY_READS = "only-reads";

    private Controls() {}

    public static <N extends Node> N styled(N node, String... classes) {
        node.getStyleClass().addAll(classes);
        return node;
    }

    public static <N extends Node> N withId(N node, String id) {
        node.setId(id);
        return node;
    }

    /** A label that wraps, and is never cut short. */
    public static Label paragraph(String text, String... classes) {
        Label label = styled(new Label(text), classes);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Label muted(String text) {
        return paragraph(text, Styles.TEXT_MUTED);
    }

    public static Label heading(String text) {
        return styled(new Label(text.toUpperCase(Locale.ROOT)), "section-heading");
    }

    /** A label that keeps its full width. */
    public static Label fixed(String text, String... classes) {
        Label label = styled(new Label(text), classes);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }

    public static Button button(String id, String text, Runnable action) {
        Button button = withId(new Button(text), id);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button iconButton(String id, Feather icon, String name, Runnable action) {
        Button button = styled(button(id, "", action), Styles.BUTTON_ICON, Styles.FLAT);
        button.setGraphic(new FontIcon(icon));
        return named(button, name);
    }

    /** Marks a button that stays where the design cannot be edited. */
    public static Button notAnEdit(Button button) {
        return styled(button, ONLY_READS);
    }

    static boolean isAnEdit(Button button) {
        return !button.getStyleClass().contains(ONLY_READS);
    }

    /** A button of a tool bar. */
    public static Button tool(String id, Feather icon, String text, Runnable action) {
        Button button = styled(button(id, text, action), Styles.FLAT, "tool");
        button.setGraphic(new FontIcon(icon));
        return button;
    }

    /** A strip of controls above a page, which wraps where the page is narrow. */
    public static FlowPane toolBar(Node... children) {
        return styled(new FlowPane(6, 4, children), "page-bar");
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    /** A pop-over without the arrow and the shadow, which a remote desktop cannot draw. */
    public static PopOver popOver(Node content) {
        PopOver popOver = new PopOver(styled(content, "pop-over-content"));
        popOver.setAnimated(false);
        popOver.setDetachable(false);
        popOver.setArrowSize(0);
        popOver.setArrowIndent(0);
        popOver.setCornerRadius(0);
        popOver.setArrowLocation(PopOver.ArrowLocation.TOP_LEFT);
        return popOver;
    }

    /** Gives a control without a label its tooltip and its name for screen readers. */
    public static <C extends Control> C named(C control, String name) {
        control.setTooltip(new Tooltip(name));
        control.setAccessibleText(name);
        return control;
    }

    public static Hyperlink link(String text, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setOnAction(event -> {
            link.setVisited(false);
            action.run();
        });
        return link;
    }

    public static <T> ComboBox<T> choice(String id, List<T> values, Function<T, String> label, T initial) {
        ComboBox<T> box = withId(new ComboBox<>(FXCollections.observableArrayList(values)), id);
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T value) {
                return value == null ? "" : label.apply(value);
            }

            @Override
            public T fromString(String text) {
                return values.stream()
                        .filter(value -> label.apply(value).equals(text))
                        .findFirst()
                        .orElse(initial);
            }
        });
        box.setValue(initial);
        return box;
    }

    public static String title(Enum<?> constant) {
        return Words.capitalised(Words.of(constant).replace('-', ' '));
    }

    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    public static HBox row(Node... children) {
        HBox row = new HBox(6, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    public static FlowPane flow(Collection<? extends Node> children) {
        FlowPane flow = new FlowPane(5, 5);
        flow.getChildren().addAll(children);
        return flow;
    }

    public static <N extends Node> N growing(N node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    /** While hidden, it takes no room. */
    public static <N extends Node> N shownWhen(N node, ObservableValue<Boolean> condition) {
        node.visibleProperty().bind(condition);
        node.managedProperty().bind(node.visibleProperty());
        return node;
    }

    /** Text that can be selected and copied. */
    public static TextArea report(String id, int rows) {
        TextArea area = styled(withId(new TextArea(), id), "report");
        area.setEditable(false);
        area.setWrapText(true);
        area.setPrefRowCount(rows);
        area.setAccessibleText(Words.capitalised(id.replace('-', ' ')));
        return area;
    }

    /** Its context menu sorts it, since the keyboard cannot reach a column's heading. */
    public static <R> TableView<R> table(String id, String whenEmpty) {
        TableView<R> table = styled(withId(new TableView<>(), id), Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        table.setPlaceholder(muted(whenEmpty));
        table.setFixedCellSize(24);
        table.setAccessibleText(Words.capitalised(id.replace('-', ' ')));
        ContextMenu menu = new ContextMenu();
        table.setOnContextMenuRequested(event -> {
            menu.getItems()
                    .setAll(new Menu(
                            "Sort by",
                            null,
                            table.getColumns().stream()
                                    .filter(TableColumn::isSortable)
                                    .map(column -> sortItem(table, column))
                                    .toArray(MenuItem[]::new)));
            menu.show(table.getScene().getWindow(), event.getScreenX(), event.getScreenY());
        });
        return table;
    }

    /** Sorts by a column, and the second time the other way. */
    public static <R> MenuItem sortItem(TableView<R> table, TableColumn<R, ?> column) {
        boolean reverses =
                table.getSortOrder().contains(column) && column.getSortType() == TableColumn.SortType.ASCENDING;
        return menuItem(column.getText() + (reverses ? ", descending" : ""), () -> {
            column.setSortType(reverses ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
            table.getSortOrder().setAll(List.of(column));
        });
    }

    public static MenuItem menuItem(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** A column of text that sorts as people expect. */
    public static <R> TableColumn<R, String> column(
            TableView<R> table, String title, double width, Function<R, String> text) {
        TableColumn<R, String> column = new TableColumn<>(title);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue())));
        column.setComparator(NaturalOrder.NAMES);
        column.setCellFactory(any -> new FittingCell<>());
        column.setPrefWidth(Math.max(width, FittingCell.widthOf(title, true) + 12));
        table.getColumns().add(column);
        return column;
    }

    /** The controls at and below a node that Tab comes to, in its order. */
    public static Stream<Node> keyboardStops(Node node) {
        if (!node.isVisible() || node.isDisabled()) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of(node).filter(Node::isFocusTraversable),
                node instanceof Parent parent
                        ? parent.getChildrenUnmodifiable().stream().flatMap(Controls::keyboardStops)
                        : Stream.empty());
    }

    /** Runs now, and again on each change. */
    public static <T> void follow(ObservableValue<T> value, Consumer<T> listener) {
        value.addListener((source, before, now) -> listener.accept(now));
        listener.accept(value.getValue());
    }

    public static void onChange(ObservableValue<?> value, Runnable listener) {
        value.addListener((source, before, now) -> listener.run());
    }
}
