package org.placewright.model.cluster;

import java.util.OptionalInt;
import java.util.OptionalLong;

/** What one job may ask of a queue. An empty value is no limit. */
public record Limits(OptionalLong maxSeconds, OptionalLong defaultSeconds, OptionalInt maxNodes, OptionalInt maxGpus) {
    public static final Limits NONE =
            new Limits(OptionalLong.empty(), OptionalLong.empty(), OptionalInt.empty(), OptionalInt.empty());

    /** A time as typed; blank or {@code none} is no limit. */
    public static OptionalLong parseTime(String text) {
        OptionalLong seconds = isNone(text) ? OptionalLong.empty() : OptionalLong.of(Durations.parse(text));
        if (seconds.orElse(1) == 0) {
            throw new Refusal("a time must be at least one second");
        }
        return seconds;
    }

    public static OptionalInt parseCount(String text, int least) {
        return isNone(text) ? OptionalInt.empty() : OptionalInt.of(Words.integer(text, least, 10_000_000));
    }

    private static boolean isNone(String text) {
        return text.strip().matches("(?i)|none|unlimited");
    }

    public Limits withMaxSeconds(OptionalLong value) {
        return new Limits(value, defaultSeconds, maxNodes, maxGpus);
    }

    public Limits withDefaultSeconds(OptionalLong value) {
        return new Limits(maxSeconds, value, maxNodes, maxGpus);
    }

    public Limits withMaxNodes(OptionalInt value) {
        return new Limits(maxSeconds, defaultSeconds, value, maxGpus);
    }

    public Limits withMaxGpus(OptionalInt value) {
        return new Limits(maxSeconds, defaultSeconds, maxNodes, value);
    }

    public boolean handsOutGpus() {
        return maxGpus.orElse(1) > 0;
    }
}
