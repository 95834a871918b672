package org.placewright.views.tags;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.InvalidationListener;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.CheckComboBox;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;

/** Tags are ticked one after another, and a table shows what each leaves. A row lights its nodes. */
public final class CombinationView extends HBox {
    private final WorkspaceModel model;
    private final CheckComboBox<String> choice = Controls.withId(new CheckComboBox<>(), "combine-tags");
    private final TableView<TagCombination.Step> table = Controls.table("combination", "");
    private final List<String> order = new ArrayList<>();
    private boolean reloading;

    public CombinationView(WorkspaceModel model) {
        this.model = model;
        choice.setTitle("Tick tags");
        choice.setShowCheckedCount(true);
        choice.setMaxWidth(Double.MAX_VALUE);
        choice.setAccessibleText("Tags to combine");
        VBox side = Controls.styled(
                new VBox(
                        8,
                        choice,
                        Controls.muted("Each tag narrows the choice of nodes."),
                        Controls.styled(
                                Controls.button(
                                        "combine-clear",
                                        "Start again",
                                        () -> choice.getCheckModel().clearChecks()),
                                Styles.SMALL)),
                "panel-side");
        getChildren().addAll(side, Controls.growing(table));
        choice.getCheckModel().getCheckedItems().addListener((InvalidationListener) checked -> ticked());
        table.getSelectionModel().selectedItemProperty().addListener((source, before, step) -> {
            if (step != null) {
                model.select(new Focus.Query(step.selection()));
            }
        });
        Controls.follow(model.designValue(), design -> reload(design.cluster()));
    }

    private void ticked() {
        if (!reloading) {
            List<String> checked = choice.getItems().stream()
                    .filter(choice.getCheckModel()::isChecked)
                    .toList();
            order.retainAll(checked);
            checked.stream().filter(tag -> !order.contains(tag)).forEach(order::add);
            table.getItems().setAll(TagCombination.steps(model.cluster(), order));
            table.getSelectionModel().selectLast();
            table.scrollTo(Math.max(0, order.size() - 2));
        }
    }

    private void reload(Cluster cluster) {
        List<String> names = cluster.tags().stream().map(Tag::name).toList();
        if (!names.equals(choice.getItems())) {
            reloading = true;
            order.retainAll(names);
            choice.getCheckModel().clearChecks();
            choice.getItems().setAll(names);
            order.forEach(choice.getCheckModel()::check);
            reloading = false;
        }
        choice.setDisable(names.isEmpty());
        table.getSelectionModel().clearSelection();
        table.getColumns().clear();
        table.getItems().setAll(TagCombination.steps(cluster, order));
        table.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
        Controls.column(table, "Asking for", 260, TagCombination.Step::label);
        Controls.column(table, "Nodes left", 100, step -> step.nodes() == 0 ? "none" : Words.number(step.nodes()));
        List<Queue> queues = cluster.effectiveQueues();
        IntStream.range(0, queues.size())
                .forEach(q -> Controls.column(
                        table,
                        "in " + queues.get(q).name(),
                        56 + 8.0 * queues.get(q).name().length(),
                        step -> Words.number(step.byQueue().get(q))));
        table.getColumns().forEach(column -> column.setSortable(false));
    }
}
