package org.placewright.model.past;

import java.util.OptionalLong;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * The rule by which the past is thinned: for how many seconds each part is kept, or empty for ever.
 *
 * @param detail the use at each reading, which then becomes a mean for each hour
 * @param jobs from their end
 * @param events the nodes' states, the configuration, the changes of both, and the hourly use
 */
public record Retention(OptionalLong detail, OptionalLong jobs, OptionalLong events) {

    private static final String FOR_EVER = "forever";

    public static OptionalLong parse(String typed) {
        if (typed.strip().replace(" ", "").equalsIgnoreCase(FOR_EVER)) {
            return OptionalLong.empty();
        }
        long seconds = Durations.parse(typed);
        // An m is minutes, and a slip for months would delete nearly everything.
        if (seconds < 86_400) {
            throw new Refusal(Words.quote(typed) + " is less than a day; give a time such as 90d, or " + FOR_EVER);
        }
        return OptionalLong.of(seconds);
    }

    public static String format(OptionalLong seconds) {
        return seconds.isPresent() ? Durations.format(seconds.getAsLong()) : FOR_EVER;
    }

    /** The time before which a part is thinned. */
    public static long limit(OptionalLong kept, long now) {
        return kept.isPresent() ? Math.max(0, now - kept.getAsLong()) : 0;
    }

    public String text() {
        return "Jobs are kept " + period(jobs) + ", and the use at each reading " + period(detail)
                + ". Hourly use, nodes' states and the configuration are kept " + period(events) + ".";
    }

    private static String period(OptionalLong seconds) {
        return seconds.isPresent() ? "for " + format(seconds) : FOR_EVER;
    }
}
