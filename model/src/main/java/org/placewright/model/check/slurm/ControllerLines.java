package org.placewright.model.check.slurm;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.placewright.model.rules.Releases;
import org.placewright.model.text.Words;

/** The lines of slurm.conf that belong to no node or partition. Of those with one key, the last counts. */
final class ControllerLines {
    private final Map<String, Line> lastByKey = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Findings findings;

    ControllerLines(List<Line> lines, Findings findings) {
        this.findings = findings;
        lines.forEach(line -> lastByKey.put(line.settings().get(0).key(), line));
    }

    boolean has(String key) {
        return lastByKey.containsKey(key);
    }

    boolean counts(Line line) {
        return line.equals(lastByKey.get(line.settings().get(0).key()));
    }

    /** Empty if it is not set. */
    String value(String key) {
        return Optional.ofNullable(lastByKey.get(key)).map(Line::subject).orElse("");
    }

    /** Applies a rule to a setting's line and value, if it has one. */
    void with(String key, BiConsumer<Line, String> rule) {
        Optional.ofNullable(lastByKey.get(key))
                .filter(line -> !line.subject().isEmpty())
                .ifPresent(line -> rule.accept(line, line.subject()));
    }

    void refuseIf(String key, Predicate<String> isWrong, String cause) {
        refuseIf(key, isWrong, Releases.ALL, cause);
    }

    void refuseIf(String key, Predicate<String> isWrong, Releases releases, String cause) {
        with(key, (line, value) -> {
            if (isWrong.test(value)) {
                findings.refuse(line, key, releases, line.settings().get(0) + " " + cause);
            }
        });
    }

    void refuseUnless(String key, Predicate<String> needsOther, String other) {
        refuseIf(key, value -> needsOther.test(value) && !has(other), "needs a " + other);
    }

    /** Whether a list has an item that matches a pattern, in any case. */
    static boolean lists(String list, String anyOf) {
        return Words.list(list).stream()
                .anyMatch(Pattern.compile(anyOf, Pattern.CASE_INSENSITIVE).asMatchPredicate());
    }

    /** Negative if it is none. */
    static long number(String value) {
        return value.matches("\\d{1,18}") ? Long.parseLong(value) : -1;
    }
}
