package org.placewright.model.format.slurm;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Times and counts as Slurm spells them, in its configuration and in jobs' options. */
public final class SlurmValues {
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,8})(?::(\\d{1,4}))?(?::(\\d{1,4}))?");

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

    static boolean isUnlimited(String value) {
        return value.matches("(?i)infinite|unlimited|none|-1");
    }

    /** Minutes, minutes:seconds, hours:minutes:seconds, or days-hours[:minutes[:seconds]]. */
    public static OptionalLong seconds(String text) {
        if (isUnlimited(text)) {
            return OptionalLong.empty();
        }
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw new Refusal(Words.quote(text) + " is not a time such as 60, 12:00:00, 2-00:00:00 or UNLIMITED");
        }
        long[] part = IntStream.rangeClosed(1, 4)
                .mapToLong(group -> time.group(group) == null ? 0 : Long.parseLong(time.group(group)))
                .toArray();
        boolean startsWithHours = time.group(1) != null || time.group(4) != null;
        return OptionalLong.of(
                startsWithHours ? part[0] * 86_400 + part[1] * 3_600 + part[2] * 60 + part[3] : part[1] * 60 + part[2]);
    }
}
