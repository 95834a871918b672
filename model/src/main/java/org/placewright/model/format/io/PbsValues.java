package org.placewright.model.format.io;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.node.Health;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Flags, times and states as PBS and Torque spell them. */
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

    /** A node's states are joined with commas. Those that only say how busy it is leave it up. */
    public static Health health(String states) {
        List<String> words = Words.list(states.toLowerCase(Locale.ROOT));
        if (words.stream().anyMatch(Set.of("down", "stale", "state-unknown", "unknown", "unresolvable")::contains)) {
            return Health.DOWN;
        }
        return words.stream().anyMatch(word -> word.startsWith("offline") || word.equals("maintenance"))
                ? Health.DRAINED
                : Health.UP;
    }
}
