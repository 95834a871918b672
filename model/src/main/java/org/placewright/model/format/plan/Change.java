package org.placewright.model.format.plan;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One setting of one subject, before and after. An empty value is none. */
public record Change(Subject subject, String key, String before, String after) {
    /** The key of the change by which a subject comes or goes. */
    public static final String EXISTENCE = "";

    public static final String DEFINED = "defined";

    public boolean is(Subject.Kind kind) {
        return subject.kind() == kind;
    }

    public boolean adds() {
        return key.equals(EXISTENCE) && before.isEmpty();
    }

    public boolean removes() {
        return key.equals(EXISTENCE) && after.isEmpty();
    }

    public Change reversed() {
        return new Change(subject, key, after, before);
    }

    public Change from(String present) {
        return new Change(subject, key, present, after);
    }

    public boolean isOf(Subject other, String otherKey) {
        return subject.equals(other) && key.equalsIgnoreCase(otherKey);
    }

    /** The names of the subjects of one kind that some of the changes concern. */
    public static Set<String> names(List<Change> changes, Subject.Kind kind, Predicate<Change> which) {
        return changes.stream()
                .filter(change -> change.is(kind) && which.test(change))
                .map(change -> change.subject().name())
                .collect(Collectors.toSet());
    }
}
