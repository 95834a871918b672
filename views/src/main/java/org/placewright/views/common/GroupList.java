package org.placewright.views.common;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.text.Words;

/** A section of the side bar: tags, queues or sets, each with its number of nodes. Picking one selects it. */
public final class GroupList extends VBox {
    private static final double ROW_HEIGHT = 24;

    /** The remark is a word or two beside the name; the style is a CSS class, or empty. */
    public record Item(String name, String remark, String style, int nodes, Focus focus) {}

    private final ListView<Item> list =
            Controls.styled(new ListView<>(), Styles.DENSE, Tweaks.EDGE_TO_EDGE, "group-list");
    private boolean following;

    public GroupList(
            WorkspaceModel model,
            String id,
            String title,
            String whenEmpty,
            Function<Cluster, List<Item>> items,
            Button... buttons) {
        HBox header = Controls.styled(Controls.row(Controls.heading(title), Controls.spacer()), "group-header");
        Stream.of(buttons)
                .forEach(button -> header.getChildren().add(Controls.shownWhen(button, model.editableValue())));
        list.setId(id);
        list.setAccessibleText(title);
        list.setFixedCellSize(ROW_HEIGHT);
        Label hint = Controls.styled(Controls.muted(whenEmpty), "hint");
        hint.textProperty().bind(model.editableValue().map(editable -> editable ? whenEmpty : "None."));
        StackPane.setAlignment(hint, Pos.TOP_LEFT);
        list.setPlaceholder(hint);
        list.setCellFactory(view -> new ItemCell());
        getChildren().addAll(header, Controls.growing(list));
        Controls.follow(
                model.designValue(), design -> quietly(() -> fill(items.apply(design.cluster()), model.focus())));
        Controls.follow(model.focusValue(), focus -> quietly(() -> mark(focus)));
        list.getSelectionModel().selectedItemProperty().addListener((source, before, item) -> {
            if (item != null && !following) {
                model.select(item.focus());
            }
        });
    }

    private void fill(List<Item> items, Focus focus) {
        if (!items.equals(list.getItems())) {
            list.getItems().setAll(items);
            mark(focus);
        }
        list.setPrefHeight(Math.max(62, Math.min(24, items.size()) * ROW_HEIGHT + 4));
        list.setMinHeight(Math.min(list.getPrefHeight(), 4 * ROW_HEIGHT + 4));
    }

    private void mark(Focus focus) {
        list.getItems().stream()
                .filter(item -> item.focus().equals(focus))
                .findFirst()
                .ifPresentOrElse(this::reveal, list.getSelectionModel()::clearSelection);
    }

    private void reveal(Item item) {
        list.getSelectionModel().select(item);
        int row = list.getSelectionModel().getSelectedIndex();
        if (list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow
                && flow.getFirstVisibleCell() != null
                && (row < flow.getFirstVisibleCell().getIndex()
                        || row > flow.getLastVisibleCell().getIndex())) {
            list.scrollTo(row);
        }
    }

    private void quietly(Runnable update) {
        following = true;
        update.run();
        following = false;
    }

    private static final class ItemCell extends ListCell<Item> {
        private final Label name = new Label();
        private final Label remark = Controls.styled(new Label(), "remark");
        private final Label count = Controls.fixed("", Styles.TEXT_MUTED);
        private final HBox row = Controls.row(name, remark, Controls.spacer(), count);

        ItemCell() {
            setPrefWidth(0);
            // A tooltip is a window, and too costly to make for every row.
            setOnMouseEntered(event -> setTooltip(isEmpty() ? null : new Tooltip(getAccessibleText())));
        }

        @Override
        protected void updateItem(@Nullable Item item, boolean empty) {
            super.updateItem(item, empty);
            if (item == null || empty) {
                setGraphic(null);
                return;
            }
            name.setText(item.name());
            name.setMinWidth(Math.min(110, item.name().length() * 7.6));
            remark.setText(item.remark());
            count.setText(Words.number(item.nodes()));
            List<String> style = item.style().isEmpty() ? List.of() : List.of(item.style());
            if (!style.equals(row.getStyleClass())) {
                row.getStyleClass().setAll(style);
            }
            setAccessibleText(item.name() + ", " + Words.count(item.nodes(), "node") + " " + item.remark());
            if (getTooltip() != null) {
                getTooltip().setText(getAccessibleText());
            }
            setGraphic(row);
        }
    }
}
