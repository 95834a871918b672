package org.placewright.model.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values of one QOS, association or the like. A value that equals its key's default is not stored. */
public final class RuleValues {
    public static final RuleValues NONE = new RuleValues(Map.of());

    private final Map<RuleKey<?>, Object> values;

    private RuleValues(Map<RuleKey<?>, Object> values) {
        this.values = values;
    }

    /** Its value, or else its default. */
    @SuppressWarnings("unchecked")
    public <T> Optional<T> get(RuleKey<T> key) {
        return Optional.ofNullable((T) values.get(key)).or(key::defaultValue);
    }

    /** Empty if it is not set. */
    public List<String> list(RuleKey<List<String>> key) {
        return get(key).orElse(List.of());
    }

    public boolean is(RuleKey<Boolean> key) {
        return get(key).orElse(false);
    }

    /** Whether it has another value than its default. */
    public boolean has(RuleKey<?> key) {
        return values.containsKey(key);
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    /** As Slurm spells it; empty if it is not set. */
    public <T> String text(RuleKey<T> key) {
        return get(key).map(key.type()::format).orElse("");
    }

    public <T> RuleValues with(RuleKey<T> key, Optional<T> value) {
        Optional<T> stored = value.filter(one ->
                !value.equals(key.defaultValue()) && !key.type().format(one).isEmpty());
        if (Objects.equals(values.get(key), stored.orElse(null))) {
            return this;
        }
        Map<RuleKey<?>, Object> changed = new HashMap<>(values);
        changed.compute(key, (same, old) -> stored.orElse(null));
        return new RuleValues(Map.copyOf(changed));
    }

    /** With a value as Slurm spells it. Any other text is refused. */
    public <T> RuleValues withText(RuleKey<T> key, String text) {
        return with(key, key.type().parse(text));
    }

    public <T> RuleValues withValueOf(RuleKey<T> key, RuleValues other) {
        return with(key, other.get(key));
    }

    public <T> RuleValues without(RuleKey<T> key) {
        return with(key, Optional.empty());
    }

    /** Each key that is at its default here takes the other's value. */
    public RuleValues orElse(RuleValues fallback) {
        if (fallback.isEmpty()) {
            return this;
        }
        Map<RuleKey<?>, Object> all = new HashMap<>(fallback.values);
        all.putAll(values);
        return new RuleValues(Map.copyOf(all));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RuleValues those && values.equals(those.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.keySet().stream()
                .map(key -> key + "=" + text(key))
                .sorted()
                .collect(Collectors.joining(" "));
    }
}
