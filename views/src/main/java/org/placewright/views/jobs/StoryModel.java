package org.placewright.views.jobs;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.placewright.model.explain.WaitCauses;
import org.placewright.model.job.Job;
import org.placewright.model.status.JobStory;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Derived;
import org.placewright.views.common.Focus;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** The story of the selected job while it waits, and the changes that would help it. Both follow the snapshots, and stay until the next are ready. */
public final class StoryModel {
    /** With more jobs than these, a dozen forecasts take too long to be made unasked. */
    private static final int MOST_JOBS_UNASKED = 5_000;

    private final WorkspaceModel model;
    private final Derived<Optional<Told>> telling;
    private final LatestTask sketching;
    private final LatestTask trying;
    private final ObjectProperty<Optional<JobStory>> story = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<List<String>>> changes = new SimpleObjectProperty<>(Optional.empty());
    private Optional<Told> told = Optional.empty();

    private record Told(JobStory story, Snapshot snapshot) {}

    public StoryModel(WorkspaceModel model, ObservableValue<Boolean> showing) {
        this.model = model;
        sketching = new LatestTask(model.threads());
        trying = model.task("Trying changes to the job");
        telling = new Derived<>(model, "Explaining the job", showing, this::tell, this::show);
        Controls.follow(model.focusValue(), focus -> {
            show(Optional.empty());
            telling.restart();
            sketch();
        });
    }

    public ObservableValue<Optional<JobStory>> storyValue() {
        return story;
    }

    /** Empty until they have been tried. */
    public ObservableValue<Optional<List<String>>> changesValue() {
        return changes;
    }

    public ObservableValue<Boolean> tryingValue() {
        return trying.busyValue();
    }

    public void tryChanges() {
        told.ifPresent(now -> trying.computeNext(
                () -> Optional.of(now.story.changes(now.snapshot.explainer())), changes::set, model::report));
    }

    public Optional<String> reply() {
        return told.map(now -> now.story.reply(changes.get().orElse(List.of())));
    }

    /** False while only its first part is there. */
    public boolean isWhole() {
        return told.isPresent();
    }

    /** In a long queue, a real job's story starts with what needs no forecast. */
    private void sketch() {
        Snapshot snapshot = model.snapshot();
        WaitCauses causes = model.causes();
        selected(snapshot)
                .filter(job -> job.isReal() && snapshot.usage().unfinished() > MOST_JOBS_UNASKED)
                .ifPresent(job -> sketching.compute(
                        () -> causes.of(job).map(cause -> JobStory.beforeTheForecast(snapshot.explainer(), job, cause)),
                        story::set,
                        model::report));
    }

    private Optional<Job> selected(Snapshot snapshot) {
        return model.focus() instanceof Focus.OfJob picked && !snapshot.isPast()
                ? snapshot.job(picked.id())
                : Optional.empty();
    }

    private Supplier<Optional<Told>> tell(Snapshot snapshot) {
        WaitCauses causes = model.causes();
        Optional<Job> waiting = selected(snapshot);
        return () -> waiting.flatMap(job ->
                causes.of(job).map(cause -> new Told(JobStory.of(snapshot.explainer(), job, cause), snapshot)));
    }

    private void show(Optional<Told> latest) {
        sketching.cancel();
        told = latest;
        if (latest.isEmpty() || latest.get().snapshot.usage().unfinished() > MOST_JOBS_UNASKED) {
            // What was tried on an earlier reading may no longer hold.
            changes.set(Optional.empty());
        } else {
            tryChanges();
        }
        if (latest.isEmpty()) {
            trying.cancel();
        }
        story.set(latest.map(Told::story));
    }
}
