package org.placewright.model.text;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Flags and times as PBS and Torque spell them. */
public final class PbsValues {
    private static final Pattern TIME =
            Pattern.compile("(?:(?:(?:(\\d{1,5}):)?(\\d{1,7}):)?(\\d{1,9}):)?(\\d{1,10})(?:\\.\\d*)?");

    private PbsValues() {}

    public static boolean flag(String text) {
        if (!text.matches("(?i)t(rue)?|y(es)?|1|f(alse)?|no?|0")) {
            throw new Refusal(Words.quote(text) + " is not True or False");
        }
        return text.matches("(?i)[ty1].*");
    }

    public static String of(boolean flag) {
        return flag ? "True" : "False";
    }

    public static boolean isTime(String text) {
        return TIME.matcher(text).matches();
    }

    /** Seconds, minutes:seconds or hours:minutes:seconds, with days in front as Torque allows. */
    public static long seconds(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw new Refusal(Words.quote(text) + " is not a time such as 12:00:00");
        }
        long[] units = {86_400, 3_600, 60, 1};
        return IntStream.range(0, units.length)
                .mapToLong(i -> time.group(i + 1) == null ? 0 : Long.parseLong(time.group(i + 1)) * units[i])
                .sum();
    }

    public static String time(long seconds) {
        return String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    /** As {@link #flag}, but any other text is false. */
    public static boolean isTrue(String text) {
        return text.matches("(?i)t(rue)?|y(es)?|1");
    }
}
