package org.placewright.views.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.layout.VBox;
import org.placewright.model.edit.PolicyEdits;
import org.placewright.model.explain.WaitCauses;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.WaitCause;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.JobScope;

/** Several jobs, or those of some users or accounts, in the inspector. It follows the jobs by itself. */
public final class JobGroupPage extends VBox {
    private static final int MOST_ASSOCIATIONS = 6;

    private record Figure(String label, String text, Optional<JobScope> scope) {}

    private final WorkspaceModel model;
    private List<String> shown = List.of();

    private JobGroupPage(WorkspaceModel model, Focus focus) {
        this.model = model;
        LatestTask counting = model.task("Counting the jobs");
        Consumer<Snapshot> update = snapshot -> {
            WaitCauses causes = model.causes();
            counting.computeNext(() -> figures(snapshot, causes, focus), this::show, model::report);
        };
        model.snapshotValue()
                .when(sceneProperty().map(any -> true).orElse(false))
                .addListener((source, before, now) -> update.accept(now));
        update.accept(model.snapshot());
    }

    public static Form of(Context context, Focus focus) {
        Form form = Form.forInspector()
                .with(new JobGroupPage(context.model(), focus))
                .buttons(new JobActions(context).buttons());
        SiteRules rules = context.cluster().rules();
        rules.associations().stream()
                .filter(one -> focus instanceof Focus.Users users
                        ? users.names().contains(one.id().user())
                        : focus instanceof Focus.Accounts accounts
                                && accounts.names().contains(one.id().toString()))
                .limit(MOST_ASSOCIATIONS)
                .forEach(one -> {
                    form.heading(
                            PolicyEdits.label(RuleTable.ASSOCIATIONS, one.id().toString()));
                    List<String> stated = PolicyKeys.stated(
                            PolicyKeys.of(RuleTable.ASSOCIATIONS, one.id().toString()),
                            rules.effective(one).values().without(Association.DEFAULT));
                    form.with(
                            stated.isEmpty()
                                    ? Controls.muted("No limits of its own.")
                                    : Controls.paragraph(String.join("\n", stated)));
                });
        return form;
    }

    /** The jobs of the selected users or accounts, or the selected jobs, among some. */
    public static JobScope within(JobScope scope, Focus focus) {
        return scope.narrowed(
                focus instanceof Focus.Users users
                        ? " of " + Words.some(users.names(), 2)
                        : focus instanceof Focus.Accounts accounts
                                ? " of " + Words.some(accounts.names(), 2)
                                : ", of those picked",
                snapshot -> focus.jobTest(snapshot).orElseThrow());
    }

    private static List<Figure> figures(Snapshot snapshot, WaitCauses causes, Focus focus) {
        List<Job> jobs = snapshot.jobs().stream()
                .filter(focus.jobTest(snapshot).orElseThrow())
                .toList();
        List<Figure> figures = new ArrayList<>();
        Stream.of(
                        Stream.of(JobScope.RUNNING, JobScope.WAITING),
                        Stream.of(WaitCause.values()).map(JobScope::waitingFor),
                        Stream.of(JobScope.FINISHED))
                .flatMap(some -> some)
                .forEach(scope -> {
                    long count = jobs.stream()
                            .filter(scope.test().apply(snapshot, causes))
                            .mapToLong(Job::tasksInArray)
                            .sum();
                    if (count > 0 || scope.equals(JobScope.RUNNING) || scope.equals(JobScope.WAITING)) {
                        figures.add(new Figure(
                                scope.label().replace("Waiting: ", "\u2013 "),
                                Words.count(count, "job"),
                                Optional.of(within(scope, focus))));
                    }
                });
        for (ResourceKind kind : ResourceKind.DECLARED) {
            List<OptionalLong> held = jobs.stream()
                    .filter(job -> job.state() == JobState.RUNNING)
                    .map(job -> job.totals().amount(kind))
                    .toList();
            long sum = held.stream().mapToLong(amount -> amount.orElse(0)).sum();
            if (sum > 0) {
                figures.add(new Figure(
                        kind.title() + " held",
                        (held.contains(OptionalLong.empty()) ? "at least " : "") + kind.figure(OptionalLong.of(sum)),
                        Optional.empty()));
            }
        }
        return figures;
    }

    private void show(List<Figure> figures) {
        List<String> texts =
                figures.stream().map(figure -> figure.label + figure.text).toList();
        if (!texts.equals(shown)) {
            shown = texts;
            Form form = Form.withLabelsOf(112);
            for (Figure figure : figures) {
                figure.scope.ifPresentOrElse(
                        scope -> form.link(
                                figure.label,
                                Controls.link(
                                        figure.text, () -> model.navigation().show(scope))),
                        () -> form.fact(figure.label, figure.text));
            }
            getChildren().setAll(form);
        }
    }
}
