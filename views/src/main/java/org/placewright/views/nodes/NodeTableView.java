package org.placewright.views.nodes;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.node.NodeSet;
import org.placewright.model.status.Capacity;
import org.placewright.model.text.Refusal;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.Navigation;
import org.placewright.views.navigation.NodeScope;
import org.placewright.views.navigation.Panel;
import org.placewright.views.table.DataTable;
import org.placewright.views.table.ScopeChoice;

/** The Nodes page. Typing into a cell of a selected row changes all the selected nodes. */
public final class NodeTableView extends StackPane {
    private final WorkspaceModel model;
    private final DataTable<NodeRows.Row> table;
    private final TextField filter =
            Controls.named(Controls.withId(new TextField(), "node-filter"), "A piece of a name, or a selection");
    private List<String> selectedBeforeClick = List.of();
    private boolean isPicking;

    /** @param actions the entries of its menu that act on the selected nodes */
    public NodeTableView(Context context, ObservableValue<Boolean> showing, Supplier<List<MenuItem>> actions) {
        model = context.model();
        Navigation navigation = model.navigation();
        table = new DataTable<>(context, "node-table", NodeRows.KIND, showing, snapshot -> {
            boolean withUse = model.showsUsage();
            NodeScope scope = navigation.nodeScopeProperty().get();
            NodeSet selected = model.highlighted();
            String typed = filter.getText();
            return () -> NodeRows.of(snapshot, withUse, scope, selected, typed);
        });
        filter.setPromptText("Narrow, as gpus>0");
        filter.setPrefWidth(160);
        table.lead(
                ScopeChoice.of(
                        "node-scope",
                        Stream.concat(
                                        Stream.of(NodeScope.ALL, NodeScope.SELECTED),
                                        Stream.of(Capacity.Use.values())
                                                .map(use -> NodeScope.of("Nodes", Optional.of(use))))
                                .toList(),
                        navigation.nodeScopeProperty(),
                        NodeScope::label),
                filter,
                Controls.tool("select-rows", Feather.CHECK_SQUARE, "Select all", table::selectAll));
        table.whenEmpty(() ->
                model.cluster().nodes().size() == 0 ? "No nodes. Add some from the Fabric menu." : "No node matches.");
        table.offer(actions);
        table.onEdit(this::commit);
        table.onPick(rows -> {
            isPicking = true;
            model.selectNodes(model.cluster()
                    .nodes()
                    .named(rows.stream().map(NodeRows.Row::name).toList()));
            isPicking = false;
        });
        addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
            if (event.getClickCount() == 1) {
                selectedBeforeClick = model.highlightedNames();
            }
        });
        getChildren().add(table);

        Controls.follow(model.highlightedValue().when(showing), nodes -> {
            if (!isPicking) {
                selectedBeforeClick = List.of();
                table.mark(new HashSet<>(model.highlightedNames()));
                if (navigation.nodeScopeProperty().get().equals(NodeScope.SELECTED)) {
                    table.reload();
                }
            }
        });
        navigation.whenLedTo(Panel.NODES, () -> {
            filter.clear();
            table.clearFilters();
        });
        Controls.onChange(filter.textProperty(), table::reload);
        Controls.follow(navigation.nodeScopeProperty(), scope -> table.reload());
    }

    /** The double click that starts an edit also narrows the selection to its row, so the selection before it counts. */
    private void commit(String column, NodeRows.Row row, String typed) {
        List<String> nodes = Stream.of(model.highlightedNames(), selectedBeforeClick)
                .filter(names -> names.contains(row.name()))
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of(row.name()));
        Consumer<Refusal> refused =
                refusal -> table.refuse(new Refusal(column + " of " + row.name() + ": " + refusal.reason(), refusal));
        try {
            model.apply(
                    NodeRows.property(model.cluster().nodes(), column).edit(nodes, typed),
                    () -> model.select(new Focus.Nodes(nodes)),
                    refused);
        } catch (Refusal refusal) {
            refused.accept(refusal);
        }
    }
}
