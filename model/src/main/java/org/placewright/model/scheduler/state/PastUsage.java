package org.placewright.model.scheduler.state;

import java.util.HashMap;
import java.util.Map;

/**
 * What each user has used, in core-seconds, as of some time. It is the stored form of a {@link UsageLedger}. A key with a slash is
 * one of Slurm's associations or QOS, and counts from the last reading on.
 */
public record PastUsage(Map<String, PastUsage.Entry> users) {
    public static final PastUsage EMPTY = new PastUsage(Map.of());

    private static final String READING = "/";

    public record Entry(double coreSeconds, long asOf) {}

    /** The time on the clock at which the real scheduler's own figures of usage held. */
    public long readAt() {
        return users.getOrDefault(READING, new Entry(0, 0)).asOf();
    }

    /** Those figures now have all that the associations had used, so ours start again. */
    public PastUsage afterReading(long time) {
        Map<String, Entry> rest = new HashMap<>(users);
        rest.keySet().removeIf(key -> key.contains("/"));
        rest.put(READING, new Entry(0, time));
        return new PastUsage(rest);
    }

    public PastUsage {
        users = Map.copyOf(users);
    }
}
