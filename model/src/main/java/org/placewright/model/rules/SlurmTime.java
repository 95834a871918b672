package org.placewright.model.rules;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A length of time as Slurm spells it. */
public final class SlurmTime {
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,7})-)?(\\d{1,10})(?::(\\d{1,4}))?(?::(\\d{1,4}))?");

    private SlurmTime() {}

    public static boolean isUnlimited(String value) {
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

    static String format(long seconds) {
        return (seconds < 86_400 ? "" : seconds / 86_400 + "-")
                + String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3_600 % 24, seconds / 60 % 60, seconds % 60);
    }
}
