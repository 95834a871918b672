package org.placewright.model.format.slurm;

import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Words;

/** Times and counts as Slurm spells them, in its configuration and in jobs' options. */
public final class SlurmValues {
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,8})(?::(\\d{1,4}))?(?::(\\d{1,4}))?");

    private SlurmValues() {}

    public static int nodeCount(String text) {
        return text.matches("(?i)[0-9]{1,6}k")
                ? 1024 * Integer.parseInt(text.substring(0, text.length() - 1))
                : Words.integer(text, 0, Integer.MAX_VALUE);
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
