package org.placewright.model.text;

import java.time.Instant;

/** What the seconds on a jobs' clock count from. A time on that clock can be shown only through its base. */
public sealed interface TimeBase {

    TimeBase SIMULATED = new Simulated();

    /** The base of a reading, in which a time of 0 is one that the scheduler did not give. */
    TimeBase REAL = new Real(0);

    String format(long time);

    /** As {@link #format}, but a date goes without its seconds. */
    String brief(long time);

    /** The clock counts from zero. */
    record Simulated() implements TimeBase {
        @Override
        public String format(long time) {
            return Durations.withColons(time);
        }

        @Override
        public String brief(long time) {
            return format(time);
        }
    }

    /**
     * The clock was set to Unix time.
     *
     * @param simulatedUntil where the clock stood before that; jobs that had ended by then keep their simulated times
     */
    record Real(long simulatedUntil) implements TimeBase {
        @Override
        public String format(long time) {
            return time <= simulatedUntil || time > Dates.LAST.getEpochSecond()
                    ? SIMULATED.format(time)
                    : Dates.local(Instant.ofEpochSecond(time));
        }

        @Override
        public String brief(long time) {
            String text = format(time);
            return text.indexOf(' ') > 0 ? text.substring(0, text.length() - 3) : text;
        }
    }
}
