package org.placewright.model.rules;

import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A list such as {@code defer,bf_window=4320}. Names are in lower case, and one without a value has an empty one. */
public record Parameters(SortedMap<String, String> values) {
    public Parameters {
        values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
    }

    /** As in Slurm, the first of two with one name counts. */
    static Parameters parse(String text) {
        SortedMap<String, String> values = new TreeMap<>();
        for (String item : RuleType.split(text)) {
            String[] parts = item.split("=", 2);
            values.putIfAbsent(parts[0].toLowerCase(Locale.ROOT), parts.length == 2 ? parts[1] : "");
        }
        return new Parameters(values);
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    @Override
    public String toString() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + (entry.getValue().isEmpty() ? "" : "=" + entry.getValue()))
                .collect(Collectors.joining(","));
    }
}
