package org.placewright.model.settings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** What jobs may ask of a queue. An absent value is no limit. */
public record Limits(OptionalLong maxSeconds, OptionalLong defaultSeconds, Map<Limits.Count, Integer> counts) {
    public static final Limits NONE = new Limits(OptionalLong.empty(), OptionalLong.empty(), Map.of());

    public enum Count {
        MIN_NODES("minNodes", "fewest nodes", 1),
        MAX_NODES("maxNodes", "most nodes", 1),
        MAX_GPUS("maxGpus", "most GPUs", 0),
        MAX_RUNNING("maxRunning", "most running jobs", 1),
        MAX_RUNNING_PER_USER("maxRunningPerUser", "most running jobs for each user", 1);

        private final String key;
        private final String label;
        private final int least;

        Count(String key, String label, int least) {
            this.key = key;
            this.label = label;
            this.least = least;
        }

        /** Its name in the cluster file. */
        public String key() {
            return key;
        }

        public String label() {
            return label;
        }

        /** A count as typed; blank or {@code none} is no limit. */
        public OptionalInt parse(String text) {
            return isNone(text) ? OptionalInt.empty() : OptionalInt.of(Words.integer(text, least, 10_000_000));
        }
    }

    public Limits {
        counts = Map.copyOf(counts);
    }

    /** A time as typed; blank or {@code none} is no limit. */
    public static OptionalLong parseTime(String text) {
        OptionalLong seconds = isNone(text) ? OptionalLong.empty() : OptionalLong.of(Durations.parse(text));
        if (seconds.orElse(1) == 0) {
            throw new Refusal("a time must be at least one second");
        }
        return seconds;
    }

    private static boolean isNone(String text) {
        return text.strip().matches("(?i)|none|unlimited");
    }

    public OptionalInt of(Count count) {
        Integer limit = counts.get(count);
        return limit == null ? OptionalInt.empty() : OptionalInt.of(limit);
    }

    public Limits with(Count count, OptionalInt value) {
        Map<Count, Integer> changed = new HashMap<>(counts);
        changed.remove(count);
        value.ifPresent(limit -> changed.put(count, limit));
        return new Limits(maxSeconds, defaultSeconds, changed);
    }

    public Limits withMaxSeconds(OptionalLong value) {
        return new Limits(value, defaultSeconds, counts);
    }

    public Limits withDefaultSeconds(OptionalLong value) {
        return new Limits(maxSeconds, value, counts);
    }

    /** The most that one job may have, of each kind that is limited. */
    public List<Amount> mostPerJob() {
        OptionalInt most = of(Count.MAX_GPUS);
        return most.isEmpty() ? List.of() : List.of(new Amount(ResourceKind.GPUS, "", most.getAsInt(), 0));
    }

    public boolean handsOut(ResourceKind kind) {
        return mostPerJob().stream().noneMatch(most -> most.kind().equals(kind) && most.count() == 0);
    }
}
