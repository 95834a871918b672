package org.placewright.model.format.plan;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The settings of each subject, in one spelling, so that a design, a file and a running scheduler can be compared. Keys match in any case. */
public final class Definitions {
    private final SortedMap<Subject, SortedMap<String, String>> all = new TreeMap<>();

    /** A new map for the settings of one subject. */
    public static SortedMap<String, String> settings(Map<String, String> values) {
        SortedMap<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        settings.putAll(values);
        settings.values().removeIf(String::isEmpty);
        return settings;
    }

    /** An empty value is none. */
    public void put(Subject subject, Map<String, String> values) {
        all.put(subject, Collections.unmodifiableSortedMap(settings(values)));
    }

    public boolean has(Subject subject) {
        return all.containsKey(subject);
    }

    public SortedMap<String, String> of(Subject subject) {
        return all.getOrDefault(subject, Collections.emptySortedMap());
    }

    /** Empty if it is not set. The key {@link Change#EXISTENCE} tells whether the subject is there. */
    public String get(Subject subject, String key) {
        return key.equals(Change.EXISTENCE)
                ? (has(subject) ? Change.DEFINED : "")
                : of(subject).getOrDefault(key, "");
    }

    /** What the setting that a change is about has here. */
    public String valueFor(Change change) {
        return get(change.subject(), change.key());
    }

    public List<String> names(Subject.Kind kind) {
        return all.keySet().stream()
                .filter(subject -> subject.kind() == kind)
                .map(Subject::name)
                .toList();
    }

    /** A subject that comes or goes has a change of its existence, and then one for each of its settings. */
    public List<Change> changesTo(Definitions after) {
        SortedSet<Subject> subjects = new TreeSet<>(all.keySet());
        subjects.addAll(after.all.keySet());
        return subjects.stream()
                .flatMap(subject -> changesTo(after, subject).stream())
                .toList();
    }

    public List<Change> changesTo(Definitions after, Subject subject) {
        if (has(subject) == after.has(subject) && of(subject).equals(after.of(subject))) {
            return List.of();
        }
        SortedSet<String> keys = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        keys.add(Change.EXISTENCE);
        keys.addAll(after.of(subject).keySet());
        keys.addAll(of(subject).keySet());
        return keys.stream()
                .map(key -> new Change(subject, key, get(subject, key), after.get(subject, key)))
                .filter(change -> !change.before().equals(change.after()))
                .toList();
    }
}
