package org.placewright.model.scheduler.state;

import java.util.Map;

/** What each user has used, in core-seconds, as of some time. It is the stored form of a {@link UsageLedger}. */
public record PastUsage(Map<String, PastUsage.Entry> users) {
    public static final PastUsage EMPTY = new PastUsage(Map.of());

    public record Entry(double coreSeconds, long asOf) {}

    public PastUsage {
        users = Map.copyOf(users);
    }
}
