package org.placewright.views.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFacts;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.Run;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.TableRows;
import org.placewright.views.common.WorkspaceModel;

/** The jobs table and its search, which reaches every job that the workspace has had. Updates keep the selection and the order. */
public final class JobsView extends HBox {
    private final WorkspaceModel model;
    private final TableView<Job> table = Controls.table("jobs", "");
    private final TableRows<Job> rows;
    private final TextField search = Controls.named(
            Controls.withId(new TextField(), "job-search"),
            "Words that must all match; user:, account:, qos:, state:, queue:, node: and name: narrow one");
    private final Label count = Controls.withId(Controls.muted(""), "job-count-shown");
    private JobFilter filter = JobFilter.parse("");
    private volatile Map<Long, Run> forecast = Map.of();

    public JobsView(WorkspaceModel model) {
        this.model = model;
        Controls.column(table, "Id", 70, job -> model.snapshot().isReal() ? job.label() : JobFacts.ids(job));
        Controls.column(table, "Name", 110, JobFacts::name);
        Controls.column(table, "User", 64, job -> job.request().user());
        Controls.column(table, "State", 96, job -> Words.of(job.state())).setCellFactory(column -> new StateCell());
        Controls.column(table, "Queue", 76, Job::queue);
        Controls.column(table, "Request", 210, JobFacts::request);
        Controls.times(
                table,
                "Start",
                model::timeBase,
                job -> job.run().isPresent()
                        ? job.knownStart().orElse(Controls.UNKNOWN_TIME)
                        : Optional.ofNullable(forecast.get(job.id()))
                                .map(Run::started)
                                .orElseGet(() -> job.site().estimatedStart().orElse(-1)),
                job -> job.run().isEmpty());
        Controls.times(
                table,
                "Ended",
                model::timeBase,
                job -> job.knownEnd().orElse(job.state().isFinished() ? Controls.UNKNOWN_TIME : -1),
                job -> false);
        Controls.column(
                table,
                "Hops",
                56,
                job -> job.run()
                        .map(run -> String.format(Locale.ROOT, "%.2f", run.hops()))
                        .orElse(""));
        Controls.column(table, "Nodes, or why not", 300, JobFacts::nodesOrReason);
        // A real cluster's times have a date.
        table.getColumns().stream()
                .filter(column -> Set.of("Start", "Ended").contains(column.getText()))
                .forEach(column -> column.minWidthProperty()
                        .bind(model.snapshotValue()
                                .map(snapshot -> 24 + 7.2 * snapshot.clockText().length())));
        List<TableColumn<Job, ?>> ofSimulated = List.copyOf(table.getColumns());
        List<TableColumn<Job, ?>> ofReal = realColumns();
        Controls.follow(model.snapshotValue().map(snapshot -> snapshot.timeBase() instanceof TimeBase.Real), real -> {
            // A real job has more figures than a window has room for, so that table scrolls.
            table.setColumnResizePolicy(
                    real
                            ? TableView.UNCONSTRAINED_RESIZE_POLICY
                            : TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
            table.getColumns().setAll(real ? ofReal : ofSimulated);
            table.getColumns()
                    .forEach(
                            column -> table.resizeColumn(column, real ? column.getPrefWidth() - column.getWidth() : 0));
        });
        rows = new TableRows<>(model, table, Job::id, job -> model.select(new Focus.OfJob(job.id())));
        search.setPromptText("Search, as state:failed");
        VBox side = new VBox(6, search, count);
        side.setPadding(new Insets(8));
        side.setMinWidth(190);
        side.setMaxWidth(190);
        getChildren().addAll(side, Controls.growing(table));
        LatestTask searching = new LatestTask(model.threads());
        PauseTransition pause = new PauseTransition(Duration.millis(300));
        pause.setOnFinished(event -> {
            JobFilter wanted = filter;
            searching.compute(() -> model.session().longWork().bringIntoView(wanted), found -> show(), model::report);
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
        table.getItems().addListener((InvalidationListener) items -> showCount());
        Controls.follow(model.snapshotValue(), snapshot -> show());
        Controls.follow(
                model.focusValue(),
                focus -> rows.mark(focus instanceof Focus.OfJob job ? Optional.of(job.id()) : Optional.empty()));
    }

    /** Adds the columns that only a real cluster's jobs have, and returns them all in the order for such jobs. */
    private List<TableColumn<Job, ?>> realColumns() {
        Controls.column(table, "Account", 76, job -> job.request().account().orElse(""));
        Controls.column(table, "QOS", 70, job -> job.request().qos().orElse(""));
        figures("Priority", job -> job.site().priority(), Words::number);
        Controls.column(table, "Scheduler's reason", 170, job -> job.site().reason());
        ResourceKind.DECLARED.forEach(kind -> figures(
                kind.title(), job -> job.totals().amount(kind), amount -> kind.figure(OptionalLong.of(amount))));
        return Stream.of(
                        Stream.of("Id", "Name", "User", "State", "Queue"),
                        ResourceKind.DECLARED.stream().map(ResourceKind::title),
                        Stream.of(
                                "Nodes, or why not",
                                "Start",
                                "Account",
                                "QOS",
                                "Priority",
                                "Scheduler's reason",
                                "Ended",
                                "Hops",
                                "Request"))
                .flatMap(titles -> titles)
                .flatMap(title -> table.getColumns().stream()
                        .filter(column -> column.getText().equals(title)))
                .toList();
    }

    /** A column that sorts by its figures, with the unknown ones first. */
    private TableColumn<Job, Long> figures(
            String title, Function<Job, OptionalLong> figure, LongFunction<String> text) {
        TableColumn<Job, Long> column = new TableColumn<>(title);
        column.setCellValueFactory(cell ->
                new ReadOnlyObjectWrapper<>(figure.apply(cell.getValue()).orElse(Long.MIN_VALUE)));
        column.setCellFactory(any -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable Long value, boolean empty) {
                super.updateItem(value, empty);
                setText(value == null || empty ? "" : value == Long.MIN_VALUE ? Words.UNKNOWN : text.apply(value));
            }
        });
        column.setPrefWidth(76);
        table.getColumns().add(column);
        return column;
    }

    private void show() {
        Snapshot snapshot = model.snapshot();
        JobFilter wanted = filter;
        if (!forecast.equals(snapshot.forecast())) {
            forecast = snapshot.forecast();
            Controls.refreshCells(table);
        }
        rows.show(() -> {
            List<Job> newestFirst = new ArrayList<>(
                    snapshot.jobs().stream().filter(wanted::matches).toList());
            Collections.reverse(newestFirst);
            return newestFirst;
        });
        showCount();
        ((Label) table.getPlaceholder())
                .setText(
                        !filter.text().isEmpty()
                                ? "No job matches."
                                : !model.snapshot().allowsEdits()
                                        ? "No jobs."
                                        : "No jobs yet. Jobs > Submit tries one, and Jobs > Feed a whole workload.");
    }

    private void showCount() {
        long toCome = model.snapshot().timeline().jobsToCome();
        count.setText(Words.count(table.getItems().size(), "job")
                + (toCome == 0 ? "" : ", and " + Words.number(toCome) + " to come"));
    }

    private static final class StateCell extends TableCell<Job, String> {
        private final Label badge = new Label();

        @Override
        protected void updateItem(@Nullable String state, boolean empty) {
            super.updateItem(state, empty);
            setGraphic(state == null || empty ? null : badge);
            if (state != null && !state.equals(badge.getText())) {
                badge.setText(state);
                badge.getStyleClass().setAll("label", "badge", state);
            }
        }
    }
}
