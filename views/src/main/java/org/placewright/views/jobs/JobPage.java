package org.placewright.views.jobs;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFacts;
import org.placewright.model.job.JobState;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.JobAction;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;
import org.placewright.views.common.WorkspaceModel;

/** A job in the inspector, running, waiting or finished alike. */
public final class JobPage {
    private JobPage() {}

    public static Form of(Job job, WorkspaceModel model, SimulationModel simulation) {
        Form form = Form.forInspector()
                .with(Controls.styled(new Label(Words.of(job.state())), "badge", Words.of(job.state())));
        if (!job.reason().isEmpty()) {
            form.with(Controls.withId(
                    Controls.paragraph((model.snapshot().isReal()
                                    ? "The scheduler says: " + job.reason()
                                    : job.state() == JobState.BLOCKED
                                            ? "It can never run: " + job.reason()
                                            : Words.capitalised(job.reason()))
                            + (job.reason().endsWith("?") ? "" : ".")),
                    "job-reason"));
        }
        if (model.snapshot().isReal() && job.state() == JobState.QUEUED) {
            Label own = Controls.withId(Controls.paragraph("Placewright is looking\u2026"), "job-explained");
            form.with(own);
            Snapshot snapshot = model.snapshot();
            simulation
                    .explaining()
                    .compute(
                            () -> snapshot.explainer().explain(job),
                            found -> own.setText("By Placewright's rules: " + found.headline(snapshot.clock())
                                    + found.fixes().stream()
                                            .map(fix -> "\n\u2022 " + fix)
                                            .collect(Collectors.joining())),
                            model::report);
        }
        form.buttons(Stream.of(JobAction.values())
                .filter(action -> model.snapshot().allows(action, job))
                .map(action -> Controls.button(
                        Words.of(action) + "-job", Controls.title(action), () -> simulation.act(action, job)))
                .toArray(Button[]::new));
        Map<String, String> facts =
                JobFacts.of(job, Optional.ofNullable(model.snapshot().forecast().get(job.id())), model.timeBase());
        facts.keySet().removeAll(Set.of("Name", "State"));
        facts.forEach(form::fact);
        if (job.state().isWaiting() && model.snapshot().allowsEdits()) {
            VBox filterBox = new VBox(7);
            form.with(filterBox);
            Snapshot snapshot = model.snapshot();
            simulation
                    .explaining()
                    .compute(
                            () -> snapshot.explainer().outlineOf(job),
                            outline -> {
                                if (!outline.filters().isEmpty()) {
                                    filterBox
                                            .getChildren()
                                            .setAll(
                                                    Controls.heading("Nodes that it could use"),
                                                    new NodeFilterView(outline.filters(), model::highlight));
                                }
                                ExplanationView.addCaveats(filterBox, outline.caveats());
                            },
                            model::report);
            filterBox.setOnMouseExited(event -> model.select(model.focus()));
        }
        form.heading(model.snapshot().isReal() ? "Events" : "Events, in simulated time");
        job.events()
                .forEach(event -> form.fact(
                        Controls.title(event.kind()),
                        JobFacts.time(job, event, model.timeBase())
                                + (event.detail().isEmpty() ? "" : ": " + event.detail())));
        return form;
    }
}
