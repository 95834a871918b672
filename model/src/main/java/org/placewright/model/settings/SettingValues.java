package org.placewright.model.settings;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The values of the settings of one queue or cluster. It is immutable, and reading a value costs one array access.
 *
 * <p>A value that equals its default is not stored, so it is the same as one that was never stated.
 */
public final class SettingValues {
    public static final SettingValues DEFAULTS =
            new SettingValues(new Object[Settings.all().size()]);

    /** By each setting's index; null for its default. */
    private final @Nullable Object[] values;

    private SettingValues(@Nullable Object[] values) {
        this.values = values;
    }

    @SuppressWarnings("unchecked")
    public <T> T get(Setting<T> setting) {
        Object value = values[setting.index()];
        return value == null ? setting.defaultValue() : (T) value;
    }

    /** Whether it has another value than its default. */
    public boolean has(Setting<?> setting) {
        return values[setting.index()] != null;
    }

    /** The value as a user would type it; empty if it is absent. */
    public <T> String text(Setting<T> setting) {
        return setting.type().format(get(setting));
    }

    /** The settings that are not at their defaults, in their declared order. */
    public List<Setting<?>> stated() {
        return Settings.all().stream().filter(this::has).toList();
    }

    public <T> SettingValues with(Setting<T> setting, T value) {
        T checked = setting.type().checked(value, setting.label());
        @Nullable Object[] changed = values.clone();
        changed[setting.index()] = Objects.equals(checked, setting.defaultValue()) ? null : checked;
        return new SettingValues(changed);
    }

    /** With a value as a user types it. */
    public <T> SettingValues withTyped(Setting<T> setting, String text) {
        return with(setting, setting.type().parse(text));
    }

    public <T> SettingValues without(Setting<T> setting) {
        return with(setting, setting.defaultValue());
    }

    /** These settings keep their values, and the others return to their defaults. */
    public SettingValues only(Predicate<Setting<?>> kept) {
        @Nullable Object[] changed = new Object[values.length];
        stated().stream().filter(kept).forEach(setting -> changed[setting.index()] = values[setting.index()]);
        return new SettingValues(changed);
    }

    public SettingValues only(Setting.Section section) {
        return only(setting -> setting.section() == section);
    }

    /** Each setting that is at its default here takes the other's value. */
    public SettingValues orElse(SettingValues fallback) {
        @Nullable Object[] merged = new Object[values.length];
        for (int i = 0; i < merged.length; i++) {
            merged[i] = values[i] == null ? fallback.values[i] : values[i];
        }
        return new SettingValues(merged);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SettingValues those && Arrays.equals(values, those.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return stated().stream()
                .map(setting -> setting + "=" + text(setting))
                .toList()
                .toString();
    }

    /** With Slurm's own policy and placement where none is stated. */
    public SettingValues orSlurms() {
        return orElse(DEFAULTS.with(Settings.POLICY, Optional.of(Policy.BACKFILL))
                .with(Settings.PLACEMENT, Optional.of(Placement.SLURM)));
    }

    /** Without a policy or placement that is Slurm's own. */
    public SettingValues withoutSlurms() {
        return with(Settings.POLICY, get(Settings.POLICY).filter(policy -> policy != Policy.BACKFILL))
                .with(Settings.PLACEMENT, get(Settings.PLACEMENT).filter(placement -> placement != Placement.SLURM));
    }
}
