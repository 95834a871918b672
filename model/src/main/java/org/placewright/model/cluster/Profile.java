package org.placewright.model.cluster;

/** What holds for a cluster as a whole. */
public record Profile(String name, String description, Scheduling scheduling, Kept kept) {
    public Profile {
        Names.checked("cluster", name);
    }

    public static Profile named(String name) {
        return new Profile(name, "", Scheduling.UNSET, Kept.NOTHING);
    }

    public Profile withName(String value) {
        return new Profile(value, description, scheduling, kept);
    }

    public Profile withKept(Kept value) {
        return new Profile(name, description, scheduling, value);
    }

    public Profile withScheduling(Scheduling value) {
        return new Profile(name, description, value, kept);
    }
}
