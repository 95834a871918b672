package org.placewright.views.jobs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFacts;
import org.placewright.model.job.JobState;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.WorkspaceModel;

/** A job in the inspector, running, waiting or finished alike. */
public final class JobPage {
    private JobPage() {}

    public static Form of(Context context, Job job, StoryView story) {
        WorkspaceModel model = context.model();
        Snapshot snapshot = model.snapshot();
        boolean hasStory = job.state().isWaiting() && snapshot.source() != Snapshot.Source.PAST;
        Form form = Form.forInspector()
                .with(Controls.row(
                        Controls.fixed(Words.of(job.state()), "badge", Words.of(job.state())),
                        Controls.withId(
                                Controls.link(
                                        job.request().user(),
                                        () -> model.select(new Focus.Users(
                                                List.of(job.request().user())))),
                                "job-owner")));
        form.lookup("#job-owner").setVisible(!job.request().user().isEmpty());
        if (!job.reason().isEmpty()) {
            String reason = snapshot.isReal()
                    ? "The scheduler says: " + job.reason()
                    : job.state() == JobState.BLOCKED
                            ? "It can never run: " + job.reason()
                            : Words.capitalised(job.reason());
            form.with(Controls.withId(Controls.paragraph(reason + (reason.endsWith("?") ? "" : ".")), "job-reason"));
        }
        form.buttons(Stream.concat(
                        Stream.of(story.copyButton()).filter(any -> hasStory),
                        Stream.of(new JobActions(context).buttons()))
                .toArray(Button[]::new));
        if (hasStory) {
            form.with(story).heading("The job");
        }

        Map<String, String> facts =
                JobFacts.of(job, Optional.ofNullable(snapshot.forecast().get(job.id())), model.timeBase());
        facts.keySet().removeAll(Set.of("Name", "State"));
        facts.forEach(form::fact);

        form.heading(snapshot.isReal() ? "Events" : "Events, in simulated time");
        job.events()
                .forEach(event -> form.fact(
                        Controls.title(event.kind()),
                        JobFacts.time(job, event, model.timeBase())
                                + (event.detail().isEmpty() ? "" : ": " + event.detail())));
        return form;
    }
}
