package org.placewright.views.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.transformation.SortedList;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Words;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFacts;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.Run;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;

/** The jobs table and its search, which reaches every job that the workspace has had. Updates keep the selection and the order. */
public final class JobsView extends HBox {
    private final WorkspaceModel model;
    private final TableView<Job> table = Controls.table("jobs", "");
    private final ObservableList<Job> jobs = FXCollections.observableArrayList();
    private final TextField search = Controls.named(
            Controls.withId(new TextField(), "job-search"),
            "Words that must all match; user:, state:, queue:, node: and name: narrow one");
    private final Label count = Controls.withId(Controls.muted(""), "job-count-shown");
    private JobFilter filter = JobFilter.parse("");
    private Map<Long, Run> forecast = Map.of();
    private boolean following;

    public JobsView(WorkspaceModel model) {
        this.model = model;
        Controls.column(table, "Id", 50, job -> Long.toString(job.id()));
        Controls.column(table, "Name", 110, JobFacts::name);
        Controls.column(table, "User", 64, job -> job.request().user());
        Controls.column(table, "State", 96, job -> Words.of(job.state())).setCellFactory(column -> new StateCell());
        Controls.column(table, "Queue", 76, Job::queue);
        Controls.column(table, "Request", 210, job -> job.request().summary());
        Controls.column(table, "Start", 92, job -> JobFacts.start(job, Optional.ofNullable(forecast.get(job.id()))))
                .setComparator(JobsView::byTime);
        Controls.column(
                        table,
                        "Ended",
                        84,
                        job -> job.ended().isPresent()
                                ? Durations.clock(job.ended().getAsLong())
                                : "")
                .setComparator(JobsView::byTime);
        Controls.column(
                table,
                "Hops",
                56,
                job -> job.run()
                        .map(run -> String.format(Locale.ROOT, "%.2f", run.hops()))
                        .orElse(""));
        Controls.column(table, "Nodes, or why not", 300, JobFacts::nodesOrReason);
        SortedList<Job> sorted = new SortedList<>(jobs);
        sorted.comparatorProperty().bind(table.comparatorProperty());
        table.setItems(sorted);
        search.setPromptText("Search, as state:failed");
        VBox side = new VBox(6, search, count);
        side.setPadding(new Insets(8));
        side.setMinWidth(190);
        side.setMaxWidth(190);
        getChildren().addAll(side, Controls.growing(table));
        PauseTransition pause = new PauseTransition(Duration.millis(300));
        pause.setOnFinished(event -> {
            JobFilter wanted = filter;
            model.call(workspace -> workspace.jobs().bringIntoView(wanted), found -> show(), model::report);
        });
        Controls.onChange(search.textProperty(), () -> {
            try {
                filter = JobFilter.parse(search.getText());
                show();
                pause.playFromStart();
            } catch (Refusal refusal) {
                count.setText(Words.sentence(refusal.reason()));
            }
        });
        Stream.of(model.snapshotValue(), model.focusValue()).forEach(source -> Controls.onChange(source, this::show));
        table.getSelectionModel().selectedItemProperty().addListener((source, before, job) -> {
            if (job != null && !following) {
                model.select(new Focus.OfJob(job.id()));
            }
        });
        show();
    }

    private static int byTime(String one, String other) {
        return Long.compare(seconds(one), seconds(other));
    }

    private static long seconds(String time) {
        return time.isEmpty() ? -1 : Durations.parse(time.replace("~", ""));
    }

    private void show() {
        following = true;
        Snapshot snapshot = model.snapshot();
        List<Job> newestFirst =
                new ArrayList<>(snapshot.jobs().stream().filter(filter.test()).toList());
        Collections.reverse(newestFirst);
        if (!newestFirst.equals(jobs) || !forecast.equals(snapshot.forecast())) {
            forecast = snapshot.forecast();
            jobs.setAll(newestFirst);
        }
        count.setText(Words.count(jobs.size(), "job"));
        table.setPlaceholder(Controls.muted(
                filter.text().isEmpty()
                        ? "No jobs yet. Jobs > Submit tries one on the embedded scheduler."
                        : "No job matches."));
        table.getItems().stream()
                .filter(job -> model.focus().equals(new Focus.OfJob(job.id())))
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
