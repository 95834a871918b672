package org.placewright.model.format.plan;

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
}
