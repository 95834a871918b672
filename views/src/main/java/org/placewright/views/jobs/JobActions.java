package org.placewright.views.jobs;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import org.placewright.model.job.Job;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.JobAction;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.WorkspaceModel;

/** Cancel, Hold and Release, on all the selected jobs at once. */
public record JobActions(Context context) {
    /** Whether it can be done to at least one of them. */
    public boolean allows(JobAction action) {
        return targets(action).findAny().isPresent();
    }

    public void run(JobAction action) {
        WorkspaceModel model = context.model();
        List<Job> jobs =
                targets(action).sorted(Comparator.comparingLong(Job::id)).toList();
        Set<Long> ids = jobs.stream().map(Job::id).collect(Collectors.toSet());
        Runnable act = () -> model.run(workspace -> workspace.jobs().act(action, ids));
        if (model.snapshot().isReal()) {
            context.site().act(action, jobs);
        } else if (action == JobAction.CANCEL && jobs.size() > 1) {
            Sheet sheet = new Sheet(
                            context.sheets(),
                            "Cancel " + Words.count(jobs.size(), "simulated job") + "?",
                            "Cancel them",
                            Form.forSheet().with(Controls.muted("Undo does not bring a job back.")))
                    .dangerous();
            sheet.show(() -> {
                sheet.close();
                act.run();
            });
        } else {
            act.run();
        }
    }

    Button[] buttons() {
        return allowed()
                .map(action -> Controls.notAnEdit(
                        Controls.button(Words.of(action) + "-job", title(action), () -> run(action))))
                .toArray(Button[]::new);
    }

    List<MenuItem> menuItems() {
        return allowed()
                .map(action -> Controls.menuItem(title(action), () -> run(action)))
                .toList();
    }

    /** With how many jobs it applies to. */
    public String title(JobAction action) {
        long count = targets(action).count();
        return Controls.title(action)
                + (count == 1 ? " the job" : " " + Words.count(count, "job"))
                + (context.model().snapshot().isReal() || (count > 1 && action == JobAction.CANCEL) ? "\u2026" : "");
    }

    private Stream<JobAction> allowed() {
        return Stream.of(JobAction.values()).filter(this::allows);
    }

    private Stream<Job> targets(JobAction action) {
        Snapshot snapshot = context.model().snapshot();
        Set<Long> ids = context.model().focus().jobIds();
        return ids.isEmpty()
                ? Stream.empty()
                : snapshot.engineState().jobs().stream()
                        .filter(job -> snapshot.allows(action, job) && ids.contains(job.id()));
    }
}
