package org.placewright.model.cluster;

import java.util.OptionalLong;

/**
 * The settings that only a cluster as a whole has.
 *
 * @param fairShareSeconds the half-life of a user's past usage; without one, jobs go by arrival alone
 * @param maxSwitchWaitSeconds the longest that a job may wait for its {@code --switches}
 * @param modulePath the folders of software modules, joined by colons, or empty
 */
public record Site(OptionalLong fairShareSeconds, long maxSwitchWaitSeconds, String modulePath) {
    public static final Site USUAL = new Site(OptionalLong.empty(), 300, "");

    public Site withFairShare(OptionalLong value) {
        return new Site(value, maxSwitchWaitSeconds, modulePath);
    }

    public Site withMaxSwitchWait(long value) {
        return new Site(fairShareSeconds, value, modulePath);
    }

    public Site withModulePath(String value) {
        return new Site(fairShareSeconds, maxSwitchWaitSeconds, value);
    }
}
