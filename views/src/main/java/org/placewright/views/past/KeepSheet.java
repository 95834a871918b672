package org.placewright.views.past;

import java.util.OptionalLong;
import org.placewright.model.past.Retention;
import org.placewright.model.recording.RealPast;
import org.placewright.model.store.PastStore;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.WorkspaceModel;

/** Sets the rule by which the real cluster's past is thinned. */
final class KeepSheet {

    private KeepSheet() {}

    static void show(Context context) {
        context.model()
                .call(
                        workspace -> workspace.past().read(PastStore::retention),
                        rule -> show(context, rule),
                        context.model()::report);
    }

    private static void show(Context context, Retention rule) {
        WorkspaceModel model = context.model();
        Form form = Form.withLabelsOf(190);
        Field<OptionalLong> jobs = field(form, "jobs", "Ended jobs", rule.jobs());
        Field<OptionalLong> detail = field(form, "detail", "The use at each reading", rule.detail());
        Field<OptionalLong> events = field(form, "events", "All else", rule.events());
        form.with(Controls.muted(
                "Older use becomes a mean for each hour. All else is that hourly use, the nodes' states and the configuration."
                        + " What is too old is deleted after the next reading, and cannot be brought back."));
        Sheet sheet = new Sheet(context.sheets(), "How long the past is kept", "Keep", form);
        sheet.show(() -> {
            Retention wanted = new Retention(detail.get(), jobs.get(), events.get());
            model.call(
                    workspace -> new RealPast(workspace.past()).keep(wanted),
                    stored -> {
                        sheet.close();
                        model.statusProperty().set(stored.text());
                    },
                    sheet::refuse);
        });
    }

    private static Field<OptionalLong> field(Form form, String id, String label, OptionalLong seconds) {
        return form.text("keep-" + id, label, Retention.format(seconds), "as 90d, or forever", Retention::parse);
    }
}
