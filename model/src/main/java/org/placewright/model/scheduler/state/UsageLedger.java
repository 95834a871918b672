package org.placewright.model.scheduler.state;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each user has used, in core-seconds. Usage fades with a half-life. A charge takes constant time. */
public final class UsageLedger {
    private final Map<String, PastUsage.Entry> users;
    private @Nullable PastUsage copy;

    public UsageLedger(PastUsage start) {
        users = new HashMap<>(start.users());
        copy = start;
    }

    public double usage(String user, long now, long halfLife) {
        PastUsage.Entry entry = users.get(user);
        return entry == null
                ? 0
                : entry.coreSeconds() * StrictMath.pow(0.5, (double) (now - entry.asOf()) / (double) halfLife);
    }

    public void charge(String user, long coreSeconds, long now, long halfLife) {
        users.put(user, new PastUsage.Entry(usage(user, now, halfLife) + (double) coreSeconds, now));
        copy = null;
    }

    /** The same instance until the next charge. */
    public PastUsage snapshot() {
        copy = copy != null ? copy : new PastUsage(users);
        return copy;
    }
}
