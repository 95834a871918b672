package org.placewright.model.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** Real instants, as they are shown. */
public final class Dates {
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    /** The last instant with a year of four digits in every time zone. */
    static final Instant LAST = Instant.ofEpochSecond(253_402_128_000L);

    private Dates() {}

    /** To the second, in the user's time zone. */
    public static String local(Instant instant) {
        return FORMAT.format(instant.atZone(ZoneId.systemDefault()));
    }

    /** Unix time from a span back from now, or from a date, which is in the user's time zone unless it gives one. */
    public static long parseSince(String typed, Instant now) {
        String text = typed.strip();
        try {
            if (!text.matches("\\d{4}-\\d\\d-\\d\\d.*")) {
                return Math.max(0, now.getEpochSecond() - Durations.parse(text));
            }
            TemporalAccessor date = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.length() == "uuuu-MM-dd".length() ? text + "T00:00" : text.replaceFirst(" +", "T"),
                    ZonedDateTime::from,
                    LocalDateTime::from);
            return (date instanceof LocalDateTime local ? local.atZone(ZoneId.systemDefault()) : (ZonedDateTime) date)
                    .toEpochSecond();
        } catch (Refusal | DateTimeException neither) {
            throw new Refusal(
                    Words.quote(typed)
                            + " is not a span such as 12h or 3d, or a date such as 2026-03-02 or '2026-03-02 18:00'",
                    neither);
        }
    }
}
