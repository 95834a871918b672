package org.placewright.views.jobs;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFacts;
import org.placewright.model.scheduler.order.PriorityParts;
import org.placewright.model.status.JobStory;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.WorkspaceModel;

/** Why the selected job waits, in the inspector. It outlives the pages around it, so that a new reading does not blank it. */
public final class StoryView extends VBox {
    private final WorkspaceModel model;
    private final StoryModel story;
    private final VBox why = new VBox(7);
    private final VBox changes = Controls.withId(new VBox(7), "job-changes");
    private final VBox line = Controls.withId(new VBox(7), "job-line");
    private final Button copy;
    private final Button tryChanges;

    public StoryView(WorkspaceModel model, ObservableValue<Boolean> showing) {
        super(7);
        this.model = model;
        story = new StoryModel(model, showing);
        copy = Controls.styled(
                Controls.notAnEdit(Controls.button(
                        "copy-reply",
                        "Copy as reply",
                        () -> story.reply().ifPresent(text -> {
                            Controls.copy(text);
                            model.statusProperty().set("Copied a reply for the job's user");
                        }))),
                Styles.SMALL,
                Styles.ACCENT);
        tryChanges = Controls.styled(
                Controls.notAnEdit(Controls.button("try-changes", "Try changes to its request", story::tryChanges)),
                Styles.SMALL);
        getChildren().addAll(why, changes, line);
        line.setOnMouseExited(event -> model.select(model.focus()));

        Controls.follow(story.storyValue(), this::show);
        Stream.of(story.storyValue(), story.changesValue(), story.tryingValue())
                .forEach(source -> Controls.onChange(source, this::showChanges));
        showChanges();
    }

    /** For the page's row of buttons. */
    Button copyButton() {
        return copy;
    }

    private void show(Optional<JobStory> latest) {
        line.getChildren().clear();
        why.getChildren().setAll(Controls.muted("Placewright is looking\u2026"));
        latest.ifPresent(told -> {
            why.getChildren().clear();
            if (!told.binds().isEmpty()) {
                why.getChildren()
                        .addAll(
                                Controls.heading("What holds it up"),
                                Controls.withId(Controls.paragraph(String.join(" ", told.binds())), "job-explained"));
            }
            why.getChildren()
                    .addAll(
                            Controls.heading("When it should start"),
                            Controls.withId(Controls.paragraph(told.start()), "job-start"));
            showAhead(told);
            told.own().parts().ifPresent(parts -> showPriority(told.own(), parts));
            if (!told.explanation().filters().isEmpty()) {
                line.getChildren()
                        .addAll(
                                Controls.heading("Nodes that it could use"),
                                new NodeFilterView(told.explanation().filters(), model::highlight));
            }
            ExplanationView.addCaveats(line, told.explanation().caveats());
        });
    }

    private void showChanges() {
        Optional<List<String>> tried = story.changesValue().getValue();
        Optional<JobStory> told = story.storyValue().getValue().filter(any -> story.isWhole());
        boolean isTrying = story.tryingValue().getValue();
        copy.setDisable(told.isEmpty() || (tried.isEmpty() && isTrying));
        changes.getChildren().clear();
        if (told.isPresent()
                && (told.get().cause().isReady()
                        || !told.get().explanation().fixes().isEmpty())) {
            changes.getChildren().add(Controls.heading("What would start it sooner"));
            if (tried.isEmpty()) {
                changes.getChildren().add(isTrying ? Controls.muted("Trying changes\u2026") : tryChanges);
            } else if (tried.get().isEmpty()) {
                changes.getChildren()
                        .add(Controls.muted(
                                "Less time, fewer nodes, and other queues and QOS were tried. None starts it sooner."));
            }
            tried.orElse(List.of())
                    .forEach(change -> changes.getChildren().add(Controls.paragraph("\u2022 " + change)));
        }
    }

    private void showAhead(JobStory told) {
        if (told.jobsAhead() > 0) {
            line.getChildren()
                    .add(Controls.withId(
                            Controls.heading(Words.count(told.jobsAhead(), "job") + " ahead of it"), "job-ahead"));
        }
        for (JobStory.Place other : told.ahead()) {
            Job job = other.job();
            Hyperlink link = Controls.styled(
                    Controls.link(
                            (job.label() + " " + JobFacts.name(job)).strip() + ", of "
                                    + job.request().user(),
                            () -> model.select(new Focus.OfJob(job.id()))),
                    "fact-link");
            link.setWrapText(true);
            link.setMinHeight(USE_PREF_SIZE);
            line.getChildren().add(new VBox(link, Controls.muted(Words.capitalised(other.leadOver(told.own())))));
        }
    }

    /** A real scheduler's priority may differ from the sum of our parts, as by a factor of the site's own. */
    private void showPriority(JobStory.Place own, PriorityParts parts) {
        long total = own.priority().orElse(Math.round(parts.sum()));
        Form form = Form.forInspector().heading("Its priority: " + Words.number(total));
        long rest = total;
        for (PriorityParts.Factor factor : PriorityParts.Factor.values()) {
            long points = (long) parts.of(factor);
            rest -= points;
            if (points != 0) {
                form.fact(factor.title(), Words.number(points)).setId("priority-" + Words.of(factor));
            }
        }
        if (Math.abs(rest) > PriorityParts.Factor.values().length) {
            form.fact("Other", Words.number(rest));
            form.with(
                    Controls.muted(
                            "The total is the scheduler's. The parts are worked out from the usage as it was last read; Refresh reads it again."));
        }
        line.getChildren().add(form);
    }
}
