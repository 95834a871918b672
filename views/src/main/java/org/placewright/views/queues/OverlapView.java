package org.placewright.views.queues;

import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.geometry.HPos;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.placewright.model.cluster.Queue;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;

/** A bar for each queue over a common axis of nodes: queues overlap where their bars do. A column selects its nodes. */
public final class OverlapView extends ScrollPane {
    private static final int MAX_SEGMENTS = 40;

    public OverlapView(WorkspaceModel model) {
        setId("overlap");
        setFitToWidth(true);
        Controls.follow(
                model.designValue(),
                design -> setContent(
                        design.cluster().nodes().size() == 0
                                ? Controls.styled(
                                        Controls.muted("Add nodes and queues to see how they overlap."), "hint")
                                : grid(model)));
    }

    private static GridPane grid(WorkspaceModel model) {
        List<QueueOverlap.Segment> all = QueueOverlap.parts(model.cluster());
        Set<QueueOverlap.Segment> largest = all.stream()
                .sorted(Comparator.comparingInt(part -> -part.nodes().size()))
                .limit(MAX_SEGMENTS)
                .collect(Collectors.toSet());
        List<QueueOverlap.Segment> parts =
                all.stream().filter(largest::contains).toList();
        List<Queue> queues = QueueOverlap.largestFirst(model.cluster());
        GridPane grid = Controls.styled(new GridPane(2, 2), "overlap");
        grid.getColumnConstraints().add(new ColumnConstraints(USE_PREF_SIZE, USE_COMPUTED_SIZE, USE_PREF_SIZE));
        grid.add(
                Controls.fixed(
                        all.size() > parts.size() ? "Nodes (largest " + parts.size() + " parts)" : "Nodes",
                        Styles.TEXT_MUTED),
                0,
                0);
        for (int row = 0; row < queues.size(); row++) {
            String name = queues.get(row).name();
            grid.add(Controls.link(name, () -> model.select(new Focus.OfQueue(name))), 0, row + 1);
        }
        for (int column = 0; column < parts.size(); column++) {
            QueueOverlap.Segment part = parts.get(column);
            grid.getColumnConstraints()
                    .add(new ColumnConstraints(
                            18 + 8.0 * Words.number(part.nodes().size()).length(),
                            30
                                    + 900.0
                                            * part.nodes().size()
                                            / model.cluster().nodes().size(),
                            Double.MAX_VALUE,
                            Priority.ALWAYS,
                            HPos.CENTER,
                            true));
            grid.add(
                    piece(
                            model,
                            part,
                            "overlap-part-" + column,
                            Words.number(part.nodes().size()),
                            part.queues().isEmpty() ? "unqueued" : "count"),
                    column + 1,
                    0);
            for (int row = 0; row < queues.size(); row++) {
                Button piece = piece(
                        model,
                        part,
                        "overlap-" + row + "-" + column,
                        "",
                        !part.queues().contains(queues.get(row).name())
                                ? "outside"
                                : part.queues().size() > 1 ? "shared" : "alone");
                piece.setFocusTraversable(false);
                grid.add(piece, column + 1, row + 1);
            }
        }
        return grid;
    }

    private static Button piece(WorkspaceModel model, QueueOverlap.Segment part, String id, String text, String style) {
        Button piece = Controls.named(
                Controls.styled(Controls.button(id, text, () -> model.selectNodes(part.nodes())), "piece", style),
                part.label());
        piece.setMaxWidth(Double.MAX_VALUE);
        return piece;
    }
}
