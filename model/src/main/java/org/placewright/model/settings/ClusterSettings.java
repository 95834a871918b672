package org.placewright.model.settings;

import org.placewright.model.text.Names;

/** What holds for a cluster as a whole. */
public record ClusterSettings(
        String name, String description, Scheduling scheduling, SiteSettings site, PassthroughSettings kept) {
    public ClusterSettings {
        Names.checked("cluster", name);
    }

    public static ClusterSettings named(String name) {
        return new ClusterSettings(name, "", Scheduling.UNSET, SiteSettings.USUAL, PassthroughSettings.NOTHING);
    }

    public ClusterSettings withName(String value) {
        return new ClusterSettings(value, description, scheduling, site, kept);
    }

    public ClusterSettings withDescription(String value) {
        return new ClusterSettings(name, value, scheduling, site, kept);
    }

    public ClusterSettings withScheduling(Scheduling value) {
        return new ClusterSettings(name, description, value, site, kept);
    }

    public ClusterSettings withSite(SiteSettings value) {
        return new ClusterSettings(name, description, scheduling, value, kept);
    }

    public ClusterSettings withKept(PassthroughSettings value) {
        return new ClusterSettings(name, description, scheduling, site, value);
    }
}
