package org.placewright.views.nodes;

import atlantafx.base.theme.Styles;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.cell.TextFieldTableCell;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** Every node in a table that sorts and filters. Typing into a cell of a selected row changes all the selected nodes. */
public final class NodeTableView extends HBox {
    private final WorkspaceModel model;
    private final LatestTask loading;
    private final TableView<Integer> table =
            Controls.table("node-table", "No nodes. Add some from the Fabric menu, or clear the filter.");
    private final Form side = Controls.styled(Form.forInspector(), "panel-side");
    private final Field<String> filter = side.text("node-filter", "", "", "Filter: a name or a selection");
    private final Field<Boolean> onlySelected = side.check("only-selected", "Only the selection", false);
    private final Label count = Controls.muted("");
    private final Label cellError = Controls.withId(Controls.paragraph("", "field-error", "hint"), "cell-error");
    private final ObservableValue<Boolean> showing;
    private NodeRows rows = new NodeRows(Cluster.empty("none"), List.of(), new int[0]);
    private List<NodeRows.Sort> sorts = List.of();
    private List<String> selectedBeforeClick = List.of();
    private boolean reloading;
    private boolean selecting;

    /** The table is filled only while it can be seen. */
    public NodeTableView(WorkspaceModel model, ObservableValue<Boolean> showing) {
        this.showing = showing;
        this.model = model;
        loading = new LatestTask(model.threads());
        side.with(Controls.row(
                count,
                Controls.spacer(),
                Controls.styled(
                        Controls.button("select-rows", "Select all", () -> model.selectNodes(NodeSet.of(rows.nodes()))),
                        Styles.SMALL)));
        getChildren()
                .addAll(
                        side,
                        Controls.growing(new VBox(
                                Controls.shownWhen(
                                        cellError, cellError.textProperty().isNotEmpty()),
                                Controls.growing(table))));
        table.setEditable(true);
        table.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setSortPolicy(sorted -> sortChanged());
        table.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
            if (event.getClickCount() == 1 && table.getEditingCell() == null) {
                selectedBeforeClick = model.highlightedNames();
            }
        });
        table.getSelectionModel().getSelectedIndices().addListener((InvalidationListener) indexes -> rowsPicked());
        side.onChange(this::reload);
        Stream.of(model.designValue(), showing).forEach(source -> Controls.onChange(source, this::reload));
        model.snapshotValue().addListener((source, before, now) -> {
            if ((!now.usage().running().equals(before.usage().running())
                            || !now.engineState()
                                    .unlisted()
                                    .equals(before.engineState().unlisted()))
                    && table.getEditingCell() == null) {
                reload();
            }
        });
        Controls.onChange(model.focusValue(), () -> {
            if (!selecting) {
                followSelection();
            }
        });
        reload();
    }

    private void followSelection() {
        selectedBeforeClick = List.of();
        if (onlySelected.get()) {
            reload();
        } else {
            withoutEvents(this::markSelectedRows);
        }
    }

    private boolean sortChanged() {
        List<NodeRows.Sort> wanted = table.getSortOrder().stream()
                .map(column ->
                        new NodeRows.Sort(column.getText(), column.getSortType() == TableColumn.SortType.ASCENDING))
                .toList();
        if (!reloading && !wanted.equals(sorts)) {
            sorts = wanted;
            reload();
        }
        return true;
    }

    private void rowsPicked() {
        if (!reloading && !table.getSelectionModel().isEmpty()) {
            selecting = true;
            model.select(new Focus.Nodes(rows.names(table.getSelectionModel().getSelectedIndices().stream()
                    .map(row -> rows.nodes()[row])
                    .toList())));
            selecting = false;
        }
    }

    private void reload() {
        if (showing.getValue()) {
            Snapshot snapshot = model.snapshot();
            String text = filter.get();
            Optional<NodeSet> within = Optional.of(model.highlighted()).filter(highlighted -> onlySelected.get());
            List<NodeRows.Sort> order = sorts;
            loading.computeNext(
                    () -> NodeRows.of(snapshot, text, within, order),
                    loaded -> withoutEvents(() -> show(loaded)),
                    side::show);
        }
    }

    private void show(NodeRows loaded) {
        side.clearErrors();
        if (!loaded.cluster().equals(rows.cluster())) {
            cellError.setText("");
        }
        List<String> titles = loaded.columns().stream().map(NodeColumn::title).toList();
        boolean sameColumns =
                titles.equals(rows.columns().stream().map(NodeColumn::title).toList());
        boolean sameRows = sameColumns && Arrays.equals(loaded.nodes(), rows.nodes());
        rows = loaded;
        if (sameRows) {
            Controls.refreshCells(table);
            return;
        }
        table.getSelectionModel().clearSelection();
        if (!sameColumns) {
            table.getColumns().clear();
            IntStream.range(0, titles.size()).forEach(this::addColumn);
        }
        table.setItems(FXCollections.observableList(loaded.asList()));
        table.getSortOrder()
                .setAll(sorts.stream()
                        .flatMap(sort -> table.getColumns().stream()
                                .filter(column -> column.getText().equals(sort.column())))
                        .toList());
        Controls.refreshCells(table);
        markSelectedRows();
        count.setText(Words.count(loaded.nodes().length, "node"));
    }

    /** JavaFX is slow to mark very many rows, so a large selection shows on the map alone. */
    private void markSelectedRows() {
        table.getSelectionModel().clearSelection();
        if (showing.getValue()
                && model.highlighted().size() <= 2000
                && rows.cluster().nodes().sameIndexes(model.cluster().nodes())) {
            int[] marked = IntStream.range(0, rows.nodes().length)
                    .filter(row -> model.highlighted().contains(rows.nodes()[row]))
                    .toArray();
            if (marked.length > 0) {
                table.getSelectionModel().selectIndices(marked[0], marked);
            }
        }
    }

    private void addColumn(int index) {
        NodeColumn spec = rows.columns().get(index);
        double width = switch (spec.title()) {
            case "Tags", "In use", "Reason" -> 200;
            case "Node", "State", "Switch", "Queues", "Since" -> 160;
            case "Cores", "Job" -> 76;
            default ->
                ResourceKind.devices().stream().anyMatch(kind -> kind.title().equals(spec.title())) ? 160 : 100;
        };
        TableColumn<Integer, String> column = Controls.column(
                table,
                spec.title(),
                width,
                node -> index < rows.columns().size()
                                && node < rows.cluster().nodes().size()
                        ? rows.columns().get(index).shown(node)
                        : "");
        column.setEditable(spec.editor().isPresent());
        if (column.isEditable()) {
            column.setCellFactory(TextFieldTableCell.forTableColumn());
            column.setOnEditCommit(event -> commit(
                    rows.columns().get(index),
                    rows.cluster().nodes().get(event.getRowValue()).name(),
                    event.getNewValue()));
        }
    }

    /** The double click that starts an edit also narrows the selection to its row, so the selection before it counts. */
    private void commit(NodeColumn column, String node, String typed) {
        List<String> nodes = Stream.of(model.highlightedNames(), selectedBeforeClick)
                .filter(names -> names.contains(node))
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of(node));
        Consumer<Refusal> refused = refusal -> {
            table.refresh();
            cellError.setText(column.title() + " of " + node + ": " + refusal.reason());
        };
        try {
            model.apply(column.edit(nodes, typed), () -> model.select(new Focus.Nodes(nodes)), refused);
        } catch (Refusal refusal) {
            refused.accept(refusal);
        }
    }

    private void withoutEvents(Runnable update) {
        reloading = true;
        try {
            update.run();
        } finally {
            reloading = false;
        }
    }
}
