package org.placewright.views.queues;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javafx.scene.layout.HBox;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.settings.Setting;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;
import org.placewright.views.common.MembersInput;
import org.placewright.views.common.SchedulerSettingRows;
import org.placewright.views.common.SettingRows;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.JobScope;

/** A queue in the inspector. */
public final class QueuePage {
    private QueuePage() {}

    public static Form of(Context context, Queue queue) {
        WorkspaceModel model = context.model();
        QueueSheets sheets = new QueueSheets(context);
        Function<UnaryOperator<Queue>, Edit> change = how -> QueueEdits.change(queue.name(), how);

        Form form = Form.forInspector();
        if (model.showsUsage()) {
            form.with(new HBox(
                    14,
                    Controls.link(
                            "Running jobs", () -> model.navigation().show(JobScope.RUNNING.inQueue(queue.name()))),
                    Controls.link(
                            "Waiting jobs", () -> model.navigation().show(JobScope.WAITING.inQueue(queue.name())))));
        }
        form.text("description", "Description", queue.description(), "for users")
                .edits(model, text -> change.apply(old -> old.withDescription(text)));
        MembersInput.addTo(form, "members", context::cluster, queue.members())
                .edits(model, members -> change.apply(old -> old.withMembers(members)));
        new SettingRows(
                        model,
                        Setting.Owner.QUEUE,
                        queue.settings(),
                        how -> change.apply(old -> old.withSettings(how.apply(old.settings()))))
                .addTo(form);
        SchedulerSettingRows.addTo(
                form,
                model,
                List.of(queue.passthrough()),
                "slurm:GraceTime=30",
                setting -> setting.onQueue(queue.name()));
        return form.buttons(
                Controls.button("rename", "Rename\u2026", () -> sheets.rename(queue.name())),
                Controls.button("delete", "Delete\u2026", () -> sheets.delete(queue.name())));
    }
}
