package org.placewright.model.cluster;

/** What holds for a cluster as a whole. */
public record Profile(String name, String description, Scheduling scheduling, Site site, Kept kept) {
    public Profile {
        Names.checked("cluster", name);
    }

    public static Profile named(String name) {
        return new Profile(name, "", Scheduling.UNSET, Site.USUAL, Kept.NOTHING);
    }

    public Profile withName(String value) {
        return new Profile(value, description, scheduling, site, kept);
    }

    public Profile withDescription(String value) {
        return new Profile(name, value, scheduling, site, kept);
    }

    public Profile withScheduling(Scheduling value) {
        return new Profile(name, description, value, site, kept);
    }

    public Profile withSite(Site value) {
        return new Profile(name, description, scheduling, value, kept);
    }

    public Profile withKept(Kept value) {
        return new Profile(name, description, scheduling, site, value);
    }
}
