package org.placewright.model.format.script;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The times that {@code --begin} and {@code --deadline} take. A time of day or a date is read on this machine's clock, as sbatch reads it. */
final class SbatchTimes {
    private static final Pattern RELATIVE =
            Pattern.compile("(?i)now(?:\\+(\\d{1,9}) ?(?:(second|minute|hour|day|week)s?)?)?");
    private static final Pattern CLOCK = Pattern.compile("(?i)(\\d{1,2}):(\\d\\d)(?::(\\d\\d))? ?(am|pm)?");
    private static final Map<String, Long> UNITS =
            Map.of("minute", 60L, "hour", 3_600L, "day", 86_400L, "week", 604_800L);
    private static final Map<String, Integer> NAMED_HOURS =
            Map.of("midnight", 0, "elevenses", 11, "noon", 12, "fika", 15, "teatime", 16);

    private SbatchTimes() {}

    /** Empty unless it is {@code now}, or that and a length of time. */
    static Optional<Long> afterNow(String text) {
        Matcher relative = RELATIVE.matcher(text);
        return !relative.matches()
                ? Optional.empty()
                : Optional.of(
                        relative.group(1) == null
                                ? 0
                                : Long.parseLong(relative.group(1))
                                        * UNITS.getOrDefault(
                                                String.valueOf(relative.group(2))
                                                        .toLowerCase(Locale.ROOT),
                                                1L));
    }

    /** Below 0 for a date that is past. A time of day that is past is tomorrow's. */
    static long secondsFrom(LocalDateTime now, String text) {
        try {
            return afterNow(text)
                    .orElseGet(() -> Duration.between(now, instant(now, text.toLowerCase(Locale.ROOT)))
                            .toSeconds());
        } catch (DateTimeException unreadable) {
            throw new Refusal(
                    Words.quote(text) + " is not a time such as now+2hours, 16:00, tomorrow or 2026-03-31T08:00",
                    unreadable);
        }
    }

    private static LocalDateTime instant(LocalDateTime now, String text) {
        Matcher clock = CLOCK.matcher(text);
        Optional<LocalTime> time = clock.find()
                ? Optional.of(timeOfDay(clock))
                : Optional.ofNullable(NAMED_HOURS.get(text)).map(hour -> LocalTime.of(hour, 0));
        String day = NAMED_HOURS.containsKey(text)
                ? ""
                : clock.replaceFirst("").replaceFirst("[-t ]$", "").strip();
        if (day.isEmpty() && time.isPresent()) {
            return now.toLocalDate()
                    .plusDays(time.get().isAfter(now.toLocalTime()) ? 0 : 1)
                    .atTime(time.get());
        }
        return date(now.toLocalDate(), day).atTime(time.orElse(LocalTime.MIDNIGHT));
    }

    private static LocalTime timeOfDay(MatchResult clock) {
        int hour = Integer.parseInt(clock.group(1));
        return LocalTime.of(
                clock.group(4) == null ? hour : hour % 12 + (clock.group(4).equals("pm") ? 12 : 0),
                Integer.parseInt(clock.group(2)),
                clock.group(3) == null ? 0 : Integer.parseInt(clock.group(3)));
    }

    private static LocalDate date(LocalDate today, String text) {
        if (text.equals("today") || text.equals("tomorrow")) {
            return today.plusDays(text.equals("today") ? 0 : 1);
        }
        String digits = text.replaceAll("[/.]", "");
        if (!digits.matches("\\d{4}(\\d\\d)?")) {
            return LocalDate.parse(text);
        }
        MonthDay day = MonthDay.of(Integer.parseInt(digits.substring(0, 2)), Integer.parseInt(digits.substring(2, 4)));
        return day.atYear(
                digits.length() == 6
                        ? 2000 + Integer.parseInt(digits.substring(4))
                        : today.getYear() + (day.isBefore(MonthDay.from(today)) ? 1 : 0));
    }
}
