package org.placewright.model.text;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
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
}
