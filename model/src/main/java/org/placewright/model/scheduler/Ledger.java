package org.placewright.model.scheduler;

import java.util.HashMap;
import java.util.Map;

/** What each user has used, in core-seconds, as of some time. Usage fades with a half-life. */
public record Ledger(Map<String, Ledger.Entry> users) {
    public static final Ledger EMPTY = new Ledger(Map.of());

    public record Entry(double coreSeconds, long asOf) {}

    public Ledger {
        users = Map.copyOf(users);
    }

    double usage(String user, long now, long halfLife) {
        Entry entry = users.get(user);
        return entry == null
                ? 0
                : entry.coreSeconds() * StrictMath.pow(0.5, (double) (now - entry.asOf()) / (double) halfLife);
    }

    Ledger charged(String user, long coreSeconds, long now, long halfLife) {
        Map<String, Entry> changed = new HashMap<>(users);
        changed.put(user, new Entry(usage(user, now, halfLife) + (double) coreSeconds, now));
        return new Ledger(changed);
    }
}
