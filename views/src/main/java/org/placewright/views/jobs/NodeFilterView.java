package org.placewright.views.jobs;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.admission.NodeFilter;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;

/** How many nodes each requirement leaves, as bars. Pointing at a step, or pressing it, highlights its nodes. */
final class NodeFilterView extends VBox {
    NodeFilterView(List<NodeFilter> filters, Consumer<NodeSet> highlight) {
        super(1);
        setId("funnel");
        for (int chunk = 0; chunk < filters.size(); chunk++) {
            if (filters.size() > 1) {
                getChildren().add(Controls.muted("Part " + (chunk + 1)));
            }
            int all = Math.max(1, filters.get(chunk).steps().get(0).left().size());
            filters.get(chunk)
                    .steps()
                    .forEach(step ->
                            getChildren().add(row(step, (double) step.left().size() / all, highlight)));
        }
    }

    private static Node row(NodeFilter.Step step, double share, Consumer<NodeSet> highlight) {
        Region bar = Controls.styled(new Region(), "funnel-bar");
        Label count = Controls.fixed(
                Words.number(step.left().size()), step.left().isEmpty() ? Styles.DANGER : Styles.TEXT_BOLD);
        HBox words = Controls.row(Controls.paragraph(step.label()), Controls.spacer(), count);
        words.setPadding(new Insets(2, 6, 2, 6));
        StackPane row = Controls.styled(new StackPane(bar, words), "funnel-step");
        StackPane.setAlignment(bar, Pos.CENTER_LEFT);
        bar.maxWidthProperty().bind(row.widthProperty().multiply(share));
        row.setFocusTraversable(true);
        row.setAccessibleRole(AccessibleRole.BUTTON);
        row.setAccessibleText(
                step.label() + " leaves " + Words.count(step.left().size(), "node"));
        row.setOnMouseEntered(event -> highlight.accept(step.left()));
        row.setOnMouseClicked(event -> row.requestFocus());
        row.focusedProperty().addListener((source, had, has) -> {
            if (has) {
                highlight.accept(step.left());
            }
        });
        return row;
    }
}
