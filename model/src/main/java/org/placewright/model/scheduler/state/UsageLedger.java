package org.placewright.model.scheduler.state;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each user has used, in core-seconds. Usage fades with a half-life. A charge takes constant time. */
public final class UsageLedger {
    private final Map<String, PastUsage.Entry> users;
    private final long readAt;
    private @Nullable PastUsage copy;

    public UsageLedger(PastUsage start) {
        users = new HashMap<>(start.users());
        copy = start;
        readAt = start.readAt();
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

    public long readAt() {
        return readAt;
    }

    /** For usage that has grown at this rate since it was last settled, or since the reading. A half-life of 0 is none. */
    public double grown(String key, double rate, long now, long halfLife) {
        PastUsage.Entry entry = users.get(key);
        if (entry == null && rate == 0) {
            return 0;
        }
        double seconds = (double) Math.max(0, now - (entry == null ? readAt : entry.asOf()));
        double left = decay(seconds, halfLife);
        return (entry == null ? 0 : entry.coreSeconds() * left)
                + rate * (halfLife == 0 ? seconds : (1 - left) * (double) halfLife / Math.log(2));
    }

    /** Must be called before such a rate changes. */
    void settle(String key, double rate, long now, long halfLife) {
        users.put(key, new PastUsage.Entry(grown(key, rate, now, halfLife), now));
        copy = null;
    }

    /** The share of some usage that is left after so long. */
    public static double decay(double seconds, long halfLife) {
        return halfLife == 0 ? 1 : Math.exp(-Math.log(2) * seconds / (double) halfLife);
    }

    /** The same instance until the next charge. */
    public PastUsage snapshot() {
        copy = copy != null ? copy : new PastUsage(users);
        return copy;
    }
}
