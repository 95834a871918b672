package org.placewright.views.history;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.store.Revision;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Effects;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** The revisions. One row shows what it changed, two rows how they differ, and any can be restored. */
public final class HistoryView extends HBox {
    private final WorkspaceModel model;
    private final LatestTask comparing;
    private final TableView<Revision> table = Controls.table("history", "");
    private final TextArea changes = Controls.report("history-changes", 3);
    private final Label caption = Controls.styled(new Label("Pick a revision, or two to compare."), Styles.TEXT_MUTED);
    private final ObservableValue<Boolean> showing;

    /** The history is read only while it can be seen. */
    public HistoryView(WorkspaceModel model, ObservableValue<Boolean> showing) {
        this.showing = showing;
        this.model = model;
        comparing = new LatestTask(model.threads());
        Controls.column(table, "No.", 56, revision -> Long.toString(revision.id()));
        Controls.column(table, "When", 160, Revision::localTime);
        Controls.column(table, "Who", 90, Revision::author);
        Controls.column(table, "What", 380, Revision::description);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.getSelectionModel().getSelectedItems().addListener((InvalidationListener) items -> picked());
        Button withNow = Controls.button(
                "compare-with-now",
                "Compare with now",
                () -> compare(selected(), model.snapshot().revision()));
        Button restore = Controls.button("restore", "Restore", () -> {
            long revision = selected();
            model.run(workspace -> workspace.restore(revision) ? "Restored revision " + revision : "Nothing to change");
        });
        Stream.of(withNow, restore)
                .forEach(button -> Controls.styled(button, Styles.SMALL)
                        .disableProperty()
                        .bind(Bindings.size(table.getSelectionModel().getSelectedItems())
                                .isNotEqualTo(1)));
        Controls.shownWhen(restore, model.editableValue());
        VBox detail = Controls.styled(
                new VBox(6, Controls.row(caption, Controls.spacer(), withNow, restore), Controls.growing(changes)),
                "history-detail");
        getChildren().addAll(Controls.growing(table), detail);
        Controls.onChange(showing, this::reload);
        model.snapshotValue().addListener((source, before, now) -> {
            if (now.revision() != before.revision()) {
                reload();
            }
        });
        reload();
    }

    private long selected() {
        return table.getSelectionModel().getSelectedItems().get(0).id();
    }

    private void reload() {
        if (showing.getValue()) {
            model.call(
                    Workspace::history,
                    revisions -> {
                        table.getSelectionModel().clearSelection();
                        table.getItems().setAll(revisions);
                        table.sort();
                        table.getSelectionModel().select(revisions.get(0));
                    },
                    model::report);
        }
    }

    private void picked() {
        LongSummaryStatistics ids = table.getSelectionModel().getSelectedItems().stream()
                .filter(Objects::nonNull)
                .mapToLong(Revision::id)
                .summaryStatistics();
        if (ids.getCount() > 0) {
            compare(ids.getCount() == 1 ? ids.getMin() - 1 : ids.getMin(), ids.getMax());
        }
    }

    /** Revision 0 is the empty cluster before the first. */
    private void compare(long from, long to) {
        model.call(
                workspace -> {
                    Cluster after = workspace.clusterAt(to);
                    return List.of(from == 0 ? Cluster.empty(after.name()) : workspace.clusterAt(from), after);
                },
                pair -> comparing.compute(
                        () -> Effects.between(pair.get(0), pair.get(1)),
                        lines -> {
                            caption.setText(from == 0 ? "Revision " + to : "From revision " + from + " to " + to);
                            changes.setText(String.join("\n", lines));
                        },
                        model::report),
                model::report);
    }
}
