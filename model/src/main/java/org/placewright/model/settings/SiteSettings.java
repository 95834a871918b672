package org.placewright.model.settings;

import java.util.OptionalLong;

/**
 * The settings that only a cluster as a whole has.
 *
 * @param fairShareSeconds the half-life of a user's past usage; without one, jobs go by arrival alone
 * @param maxSwitchWaitSeconds the longest that a job may wait for its {@code --switches}
 * @param modulePath the folders of software modules, joined by colons, or empty
 */
public record SiteSettings(OptionalLong fairShareSeconds, long maxSwitchWaitSeconds, String modulePath) {
    public static final SiteSettings USUAL = new SiteSettings(OptionalLong.empty(), 300, "");

    public SiteSettings withFairShare(OptionalLong value) {
        return new SiteSettings(value, maxSwitchWaitSeconds, modulePath);
    }

    public SiteSettings withMaxSwitchWait(long value) {
        return new SiteSettings(fairShareSeconds, value, modulePath);
    }

    public SiteSettings withModulePath(String value) {
        return new SiteSettings(fairShareSeconds, maxSwitchWaitSeconds, value);
    }
}
