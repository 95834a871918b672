package org.placewright.model.format.clusterfile;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Names;

/** The declared settings as keys of a cluster file. Those at their defaults are left out. */
final class SettingsCodec {
    private SettingsCodec() {}

    /** The keys of a mapping, with the owner's settings between two runs of other keys. */
    static List<String> keys(List<String> before, Setting.Owner owner, List<String> after) {
        return Stream.of(before.stream(), Settings.of(owner).stream().map(Setting::key), after.stream())
                .flatMap(keys -> keys)
                .toList();
    }

    /** The caller has refused the keys that are not its owner's. */
    static SettingValues decode(Doc.Fields fields) {
        SettingValues values = SettingValues.DEFAULTS;
        for (Setting<?> setting : Settings.all()) {
            Optional<Doc> written = fields.get(setting.key());
            if (written.isPresent()) {
                values = with(values, setting, written.get());
            }
        }
        return values;
    }

    static void encode(SettingValues values, Doc.Fields fields) {
        values.stated().forEach(setting -> fields.put(setting.key(), encode(setting, values)));
    }

    static Doc encode(Setting<?> setting, SettingValues values) {
        SettingType<?> type = setting.type();
        if (type instanceof SettingType.Flag flag) {
            return Doc.of(values.get(setting.as(flag)).booleanValue());
        }
        if (type instanceof SettingType.NameList names) {
            return Doc.texts(values.get(setting.as(names)));
        }
        return type instanceof SettingType.Bounded || type instanceof SettingType.Count
                ? Doc.of(Long.parseLong(values.text(setting)))
                : Doc.of(values.text(setting));
    }

    private static <T> SettingValues with(SettingValues values, Setting<T> setting, Doc written) {
        if (setting.type() instanceof SettingType.NameList names) {
            return values.with(
                    setting.as(names),
                    written.asList().stream()
                            .map(item -> item.<String>as(name -> Names.checked(names.noun(), name)))
                            .toList());
        }
        return values.with(setting, written.as(setting.type()::read));
    }
}
