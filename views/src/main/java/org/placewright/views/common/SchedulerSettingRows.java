package org.placewright.views.common;

import java.util.List;
import java.util.function.Function;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.edit.Edit;
import org.placewright.model.format.SchedulerSetting;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Words;

/** The inspector's rows for a scheduler's own settings, which exports carry. */
public final class SchedulerSettingRows {
    private static final int MOST_SHOWN = 12;

    private SchedulerSettingRows() {}

    public static void addTo(
            Form form,
            WorkspaceModel model,
            List<PassthroughSettings> owners,
            String example,
            Function<SchedulerSetting, Edit> edit) {
        if (!model.snapshot().allowsEdits()) {
            return;
        }
        form.heading("The scheduler's own settings");
        List<SchedulerSetting> shared = SchedulerSetting.sharedBy(owners);
        for (SchedulerSetting setting : shared.subList(0, Math.min(MOST_SHOWN, shared.size()))) {
            form.with(Controls.row(
                    Controls.growing(Controls.paragraph(
                            Words.of(setting.scheduler()) + ":" + setting.key() + "=" + setting.value())),
                    Controls.spacer(),
                    Controls.iconButton(
                            "remove-setting-" + setting.key(),
                            Feather.X,
                            "Remove " + setting.key(),
                            () -> model.apply(
                                    edit.apply(new SchedulerSetting(setting.scheduler(), setting.key(), ""))))));
        }
        if (shared.size() > MOST_SHOWN) {
            form.with(Controls.muted("and " + Words.number(shared.size() - MOST_SHOWN) + " more"));
        }
        form.text("add-setting", "", "", "Add one, as " + example, SchedulerSetting::parse)
                .edits(model, edit);
    }
}
