package org.placewright.views.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.transformation.SortedList;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Words;
import org.placewright.model.job.Job;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;

/** The jobs table. Updates keep its selection and its order. */
public final class JobsView extends StackPane {
    private final TableView<Job> table =
            Controls.table("jobs", "No jobs yet. Jobs > Submit tries one on the embedded scheduler.");
    private final ObservableList<Job> jobs = FXCollections.observableArrayList();
    private boolean following;

    public JobsView(WorkspaceModel model) {
        Controls.column(table, "Id", 56, job -> Long.toString(job.id()));
        Controls.column(table, "Name", 100, job -> job.request().name());
        Controls.column(table, "State", 96, job -> Words.of(job.state())).setCellFactory(column -> new StateCell());
        Controls.column(table, "Queue", 100, job -> job.request().queue());
        Controls.column(table, "Request", 260, job -> job.request().summary());
        Controls.column(
                        table,
                        "Started",
                        96,
                        job -> job.run()
                                .map(run -> Durations.clock(run.started()))
                                .orElse(""))
                .setComparator(JobsView::byTime);
        Controls.column(
                        table,
                        "Ended",
                        96,
                        job -> job.ended().isPresent()
                                ? Durations.clock(job.ended().getAsLong())
                                : "")
                .setComparator(JobsView::byTime);
        Controls.column(
                table,
                "Hops",
                60,
                job -> job.run()
                        .map(run -> String.format(Locale.ROOT, "%.2f", run.hops()))
                        .orElse(""));
        Controls.column(
                table,
                "Nodes, or why not",
                420,
                job -> job.run().isPresent() ? HostList.brief(job.nodes()) : job.reason());
        SortedList<Job> sorted = new SortedList<>(jobs);
        sorted.comparatorProperty().bind(table.comparatorProperty());
        table.setItems(sorted);
        getChildren().add(table);
        Controls.follow(model.snapshotValue(), snapshot -> show(snapshot.jobs(), model.focus()));
        Controls.onChange(model.focusValue(), () -> show(model.snapshot().jobs(), model.focus()));
        table.getSelectionModel().selectedItemProperty().addListener((source, before, job) -> {
            if (job != null && !following) {
                model.select(new Focus.OfJob(job.id()));
            }
        });
    }

    private static int byTime(String one, String other) {
        return Long.compare(one.isEmpty() ? -1 : Durations.parse(one), other.isEmpty() ? -1 : Durations.parse(other));
    }

    private void show(List<Job> byId, Focus focus) {
        following = true;
        List<Job> newestFirst = new ArrayList<>(byId);
        Collections.reverse(newestFirst);
        if (!newestFirst.equals(jobs)) {
            jobs.setAll(newestFirst);
        }
        table.getItems().stream()
                .filter(job -> focus.equals(new Focus.OfJob(job.id())))
                .findFirst()
                .ifPresentOrElse(table.getSelectionModel()::select, table.getSelectionModel()::clearSelection);
        following = false;
    }

    private static final class StateCell extends TableCell<Job, String> {
        @Override
        protected void updateItem(@Nullable String state, boolean empty) {
            super.updateItem(state, empty);
            setGraphic(state == null || empty ? null : Controls.styled(new Label(state), "badge", state));
        }
    }
}
