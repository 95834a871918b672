package org.placewright.model.format.slurm;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.OptionalLong;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Times and counts as Slurm spells them, in its configuration and in jobs' options. */
public final class SlurmValues {
    private SlurmValues() {}

    public static int nodeCount(String text) {
        return text.matches("(?i)[0-9]{1,6}k")
                ? 1024 * Integer.parseInt(text.substring(0, text.length() - 1))
                : Words.integer(text, 0, Integer.MAX_VALUE);
    }

    /** Unix time, of that or of Slurm's usual form, which is local. Empty for its words for no time. */
    public static OptionalLong instant(String text) {
        if (text.matches("(?i)|unknown|none|n/a|0")) {
            return OptionalLong.empty();
        }
        try {
            return OptionalLong.of(
                    text.matches("\\d{1,11}")
                            ? Long.parseLong(text)
                            : LocalDateTime.parse(text.replace(' ', 'T'))
                                    .atZone(ZoneId.systemDefault())
                                    .toEpochSecond());
        } catch (DateTimeParseException e) {
            throw new Refusal(Words.quote(text) + " is not a time such as 2025-03-31T10:59:20", e);
        }
    }
}
