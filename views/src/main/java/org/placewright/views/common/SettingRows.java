package org.placewright.views.common;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.edit.Edit;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/**
 * The inspector's rows for the declared settings of a queue or of the cluster.
 *
 * @param edit makes the edit that changes their values
 */
public record SettingRows(
        WorkspaceModel model,
        Setting.Owner owner,
        SettingValues now,
        Function<UnaryOperator<SettingValues>, Edit> edit) {
    /** The general settings have no heading: they go on from the rows above. Check boxes come last in each section. */
    public void addTo(Form form) {
        for (Setting.Section section : Setting.Section.values()) {
            List<Setting<?>> shown = Settings.of(owner).stream()
                    .filter(setting -> setting.section() == section
                            && setting.row().isShown().test(now))
                    .sorted(Comparator.comparing(setting -> setting.type() instanceof SettingType.Flag))
                    .toList();
            if (!shown.isEmpty() && section != Setting.Section.GENERAL) {
                form.heading(Controls.title(section));
            }
            shown.forEach(setting -> add(form, setting));
        }
    }

    private <T> void add(Form form, Setting<T> setting) {
        Setting.Row row = setting.row();
        SettingType<T> type = setting.type();
        if (type instanceof SettingType.Flag flag) {
            edits(form.check(row.id(), row.caption(), now.get(setting.as(flag))), setting.as(flag));
        } else if (type instanceof SettingType.Choice<?> choice) {
            String open = owner != Setting.Owner.CLUSTER && setting.belongsTo(Setting.Owner.CLUSTER)
                    ? "As the cluster"
                    : Words.of(choice.fallback()) + " (default)";
            List<T> values = Stream.concat(
                            Stream.of(type.defaultValue()),
                            choice.words().stream().map(type::parse))
                    .toList();
            edits(
                    form.choice(
                            row.id(),
                            row.caption(),
                            values,
                            value -> type.format(value).isEmpty() ? open : type.format(value),
                            now.get(setting)),
                    setting);
        } else {
            edits(
                    form.text(
                            row.id(), row.caption(), now.text(setting), row.prompt(), text -> type.parse(text.strip())),
                    setting);
        }
    }

    private <T> void edits(Field<T> field, Setting<T> setting) {
        field.edits(model, value -> edit.apply(old -> old.with(setting, value)));
    }
}
