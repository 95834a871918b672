package org.placewright.model.tuning;

import java.time.Duration;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** How long a search may go on. */
public sealed interface Budget {
    record Time(Duration length) implements Budget {
        private static final long LONGEST_SECONDS = 30 * 86_400;

        public static Time parse(String text) {
            long seconds = Durations.parse(text);
            if (seconds < 1 || seconds > LONGEST_SECONDS) {
                throw new Refusal("a search takes from 1s to " + Durations.format(LONGEST_SECONDS) + ", not "
                        + Words.quote(text));
            }
            return new Time(Duration.ofSeconds(seconds));
        }
    }

    /** Unlike a time, it gives the same result on every machine. */
    record Replays(int count) implements Budget {}
}
