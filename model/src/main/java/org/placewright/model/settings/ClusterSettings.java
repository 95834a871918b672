package org.placewright.model.settings;

import org.placewright.model.text.Names;

/** What holds for a cluster as a whole. */
public record ClusterSettings(String name, String description, SettingValues values, PassthroughSettings passthrough) {
    public ClusterSettings {
        Names.checked("cluster", name);
    }

    public static ClusterSettings named(String name) {
        return new ClusterSettings(name, "", SettingValues.DEFAULTS, PassthroughSettings.NOTHING);
    }

    public <T> T get(Setting<T> setting) {
        return values.get(setting);
    }

    public <T> ClusterSettings with(Setting<T> setting, T value) {
        return withValues(values.with(setting, value));
    }

    public ClusterSettings withName(String value) {
        return new ClusterSettings(value, description, values, passthrough);
    }

    public ClusterSettings withDescription(String value) {
        return new ClusterSettings(name, value, values, passthrough);
    }

    public ClusterSettings withValues(SettingValues value) {
        return new ClusterSettings(name, description, value, passthrough);
    }

    public ClusterSettings withPassthrough(PassthroughSettings value) {
        return new ClusterSettings(name, description, values, value);
    }
}
