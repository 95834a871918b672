package org.placewright.views.studies;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.layout.StackPane;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.format.report.TunedLines;
import org.placewright.model.format.report.TuningReport;
import org.placewright.model.replay.Trace;
import org.placewright.model.text.Words;
import org.placewright.model.tuning.Budget;
import org.placewright.model.tuning.Goal;
import org.placewright.model.tuning.Tuner;
import org.placewright.model.tuning.Tuning;
import org.placewright.model.whatif.Assignment;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.jobs.WorkloadInput;

/** Searches the settings of the site's scheduler, and can take what it finds into the design. */
public final class TuneView extends StackPane {
    private record Found(String title, Tuning tuning) {
        boolean hasChanges() {
            return !tuning.changes().isEmpty();
        }
    }

    public TuneView(Context context) {
        Form form = Form.withLabelsOf(StudyPane.LABEL_WIDTH);
        WorkloadInput workload = new WorkloadInput(form, context);
        Field<Goal> goal = form.choice(
                "tune-goal",
                "Lower",
                List.of(Goal.values()),
                one -> one.measure().label(),
                Goal.SLOWDOWN);
        Field<Budget.Time> time = form.text("tune-time", "Search for", "2m", "", Budget.Time::parse);
        Field<List<String>> pinned = form.text("tune-pinned", "Pin", "", "as PriorityWeight*, bf_window", Words::list);
        form.with(Controls.muted("Shares, limits and preemption always stay as they are."));
        StudyPane<Found> pane = new StudyPane<>(
                context,
                form,
                new StudyPane.Study<>(
                        "tune",
                        "Searching for better settings",
                        "Tuning replays a log under many settings of the site's own scheduler, and judges the best on jobs that the search did not see. "
                                + "It changes nothing until you take the result into the design. Choose a workload and what to lower, and press Tune.",
                        () -> {
                            Cluster cluster = context.cluster().design();
                            Supplier<Trace> log = workload.traceTask();
                            String title = workload.label() + ": tuning of " + cluster.name();
                            Tuner tuner = new Tuner(goal.get(), time.get(), pinned.get(), 1);
                            pinned.showingErrors(() -> tuner.checkedFor(cluster));
                            return progress -> new Found(title, tuner.run(cluster, log.get(), progress));
                        },
                        found -> TuningReport.of(found.title, found.tuning),
                        any -> Optional.empty()));
        pane.offer(
                "copy",
                "Copy the lines",
                Found::hasChanges,
                found -> Controls.copy(String.join("\n", TunedLines.of(found.tuning)) + "\n"));
        pane.offer(
                "take",
                "Take into the design",
                Found::hasChanges,
                found -> context.model()
                        .apply(new Edit(
                                "Take the tuned settings",
                                cluster -> Assignment.applyAll(found.tuning.assignments(), cluster))));
        getChildren().add(pane);
    }
}
