package org.placewright.views.jobs;

import java.util.List;
import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import org.placewright.model.explain.WaitCauses;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFilter;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.JobScope;
import org.placewright.views.navigation.Navigation;
import org.placewright.views.navigation.Panel;
import org.placewright.views.table.DataTable;
import org.placewright.views.table.ScopeChoice;

/** The Jobs page. Its search reaches every job that the workspace has had. */
public final class JobsView extends StackPane {
    private final WorkspaceModel model;
    private final DataTable<Job> table;
    private JobFilter filter = JobFilter.parse("");
    private boolean isPicking;

    public JobsView(Context context, ObservableValue<Boolean> showing) {
        model = context.model();
        Navigation navigation = model.navigation();
        table = new DataTable<>(context, "jobs", JobRows.KIND, showing, snapshot -> {
            JobScope scope = navigation.jobScopeProperty().get();
            JobFilter wanted = filter;
            WaitCauses causes = model.causes();
            return () -> JobRows.of(snapshot, causes, scope, wanted);
        });
        TextField search = search();
        table.lead(
                ScopeChoice.of(
                        "job-scope",
                        List.of(JobScope.ALL, JobScope.RUNNING, JobScope.WAITING, JobScope.FINISHED),
                        navigation.jobScopeProperty(),
                        JobScope::label),
                search);
        table.whenEmpty(
                () -> !model.snapshot().jobs().isEmpty()
                        ? "No job matches."
                        : !model.snapshot().allowsEdits()
                                ? "No jobs."
                                : "No jobs yet. Jobs > Submit tries one, Jobs > Feed a whole workload, and Live shows the real cluster's.");
        Label toCome = Controls.muted("");
        toCome.textProperty()
                .bind(model.snapshotValue()
                        .map(snapshot -> snapshot.timeline().jobsToCome())
                        .map(count -> count == 0 ? "" : Words.count(count, "job", "is", "are") + " still to come."));
        table.explain(toCome);
        table.offer(() -> new JobActions(context).menuItems());
        table.onPick(jobs -> {
            isPicking = true;
            model.select(Focus.ofJobs(jobs));
            isPicking = false;
        });
        getChildren().add(table);

        Controls.follow(model.focusValue(), focus -> {
            if (!isPicking) {
                table.mark(focus.jobIds());
            }
        });
        navigation.whenLedTo(Panel.JOBS, () -> {
            search.clear();
            table.clearFilters();
            table.reload();
            table.mark(model.focus().jobIds());
        });
        Controls.follow(navigation.jobScopeProperty(), scope -> table.reload());
    }

    private TextField search() {
        TextField search = Controls.named(
                Controls.withId(new TextField(), "job-search"),
                "Words that must all match; user:, account:, qos:, state:, queue:, node: and name: narrow one");
        search.setPromptText("Narrow, as user:ann");
        search.setPrefWidth(160);
        LatestTask searching = model.task("Searching the older jobs");
        PauseTransition pause = new PauseTransition(javafx.util.Duration.millis(300));
        pause.setOnFinished(event -> {
            JobFilter wanted = filter;
            if (model.snapshot().allowsEdits()) {
                searching.compute(
                        () -> model.session().longWork().bringIntoView(wanted), found -> table.reload(), model::report);
            }
        });
        model.whenClosed(pause::stop);
        Controls.onChange(search.textProperty(), () -> {
            try {
                filter = JobFilter.parse(search.getText());
                table.reload();
                pause.playFromStart();
            } catch (Refusal refusal) {
                table.refuse(refusal);
            }
        });
        return search;
    }
}
