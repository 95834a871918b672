package org.placewright.model.text;

import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time, in seconds, written as {@code 90s}, {@code 1d12h} or {@code 01:30:00}. */
public final class Durations {
    private static final Pattern UNITS = Pattern.compile(
            "(?:(\\d{1,5})d)? *(?:(\\d{1,7})h)? *(?:(\\d{1,8})m(?:in)?)? *(?:(\\d{1,10})s)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,7}):(\\d\\d):(\\d\\d)");
    private static final List<Long> SECONDS = List.of(86_400L, 3_600L, 60L, 1L);

    private Durations() {}

    /** For reading: in its two largest units. */
    public static String rough(double seconds) {
        long unit = seconds >= 86_400 ? 3_600 : seconds >= 3_600 ? 60 : 1;
        return format(Math.round(seconds / unit) * unit);
    }

    public static long parse(String text) {
        Matcher parts = (text.contains(":") ? CLOCK : UNITS).matcher(text.strip());
        if (text.isBlank() || !parts.matches()) {
            throw new Refusal(Words.quote(text) + " is not a length of time such as 90s, 30m, 2h, 1d or 01:30:00");
        }
        long seconds = 0;
        for (int i = 0; i < SECONDS.size(); i++) {
            seconds += parts.group(i + 1) == null ? 0 : Long.parseLong(parts.group(i + 1)) * SECONDS.get(i);
        }
        return seconds;
    }

    /** A time limit as typed; blank or {@code none} is no limit. */
    public static OptionalLong parseLimit(String text) {
        OptionalLong seconds = Words.isNoLimit(text) ? OptionalLong.empty() : OptionalLong.of(parse(text));
        if (seconds.orElse(1) == 0) {
            throw new Refusal("a time must be at least one second");
        }
        return seconds;
    }

    public static String format(long seconds) {
        StringBuilder text = new StringBuilder();
        long left = seconds;
        for (int i = 0; i < SECONDS.size(); i++) {
            if (left >= SECONDS.get(i)) {
                text.append(left / SECONDS.get(i)).append("dhms".charAt(i));
                left %= SECONDS.get(i);
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }

    /** As {@code 2-03:00:00}, with the days left out when there are none. */
    public static String withColons(long seconds) {
        String time =
                String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        return seconds >= 86_400 ? seconds / 86_400 + "-" + time : time;
    }
}
