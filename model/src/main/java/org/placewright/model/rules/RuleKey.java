package org.placewright.model.rules;

import java.util.Optional;

/** One setting or limit, under Slurm's name for it. Two keys are the same only if they are one object. */
public final class RuleKey<T> {
    private final String name;
    private final RuleType<T> type;
    private final Optional<T> defaultValue;

    /** @param defaultText empty if there is no default, or if it differs between Slurm's versions */
    RuleKey(String name, RuleType<T> type, String defaultText) {
        this.name = name;
        this.type = type;
        defaultValue = type.parse(defaultText);
    }

    RuleKey(String name, RuleType<T> type) {
        this(name, type, "");
    }

    public String name() {
        return name;
    }

    public RuleType<T> type() {
        return type;
    }

    public Optional<T> defaultValue() {
        return defaultValue;
    }

    @Override
    public String toString() {
        return name;
    }
}
