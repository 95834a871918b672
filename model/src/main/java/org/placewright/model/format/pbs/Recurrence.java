package org.placewright.model.format.pbs;

import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.placewright.model.text.Words;

/**
 * The turns of a standing reservation, by the parts of an iCalendar rule that pbs_rsub documents. The server counts the turns, so
 * the rule only has to say when the next one is. Each hour after the first turn is tried, for a year at most.
 */
final class Recurrence {
    private static final int MOST_HOURS = 366 * 24;
    private static final Pattern PART = Pattern.compile(
            "FREQ=(?:HOURLY|DAILY|WEEKLY)|INTERVAL=[1-9]\\d{0,3}|BYDAY=[A-Z]{2}(?:,[A-Z]{2}){0,6}|BYHOUR=\\d\\d?(?:,\\d\\d?){0,23}|(?:COUNT|UNTIL)=.*|WKST=MO");

    private final Map<String, String> parts;
    private final ZonedDateTime first;

    private Recurrence(Map<String, String> parts, ZonedDateTime first) {
        this.parts = parts;
        this.first = first;
    }

    /** Empty if the rule has another part. */
    static Optional<Recurrence> of(String rule, ZonedDateTime first) {
        List<String> words = List.of(rule.toUpperCase(Locale.ROOT).split(";"));
        return words.stream().allMatch(PART.asMatchPredicate())
                        && words.stream().anyMatch(word -> word.startsWith("FREQ"))
                ? Optional.of(new Recurrence(
                        words.stream()
                                .map(word -> word.split("=", 2))
                                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (earlier, later) -> later)),
                        first))
                : Optional.empty();
    }

    /** The starts of the turns after the first. */
    LongStream laterStarts() {
        return IntStream.rangeClosed(1, MOST_HOURS)
                .mapToObj(hours -> first.toLocalDateTime().plusHours(hours))
                .filter(this::isTurn)
                .mapToLong(time -> time.atZone(first.getZone()).toEpochSecond());
    }

    private boolean isTurn(LocalDateTime time) {
        String frequency = parts.getOrDefault("FREQ", "");
        long periods = switch (frequency) {
            case "HOURLY" -> ChronoUnit.HOURS.between(first.toLocalDateTime(), time);
            case "DAILY" -> ChronoUnit.DAYS.between(first.toLocalDate(), time.toLocalDate());
            default -> ChronoUnit.WEEKS.between(first.toLocalDate().with(DayOfWeek.MONDAY), time.toLocalDate());
        };
        String days = parts.get("BYDAY");
        String hours = parts.get("BYHOUR");
        return periods % Long.parseLong(parts.getOrDefault("INTERVAL", "1")) == 0
                && (days == null
                        ? !frequency.equals("WEEKLY") || time.getDayOfWeek() == first.getDayOfWeek()
                        : days.contains(time.getDayOfWeek().name().substring(0, 2)))
                && (hours == null
                        ? frequency.equals("HOURLY") || time.getHour() == first.getHour()
                        : Words.list(hours).stream().anyMatch(hour -> Integer.parseInt(hour) == time.getHour()));
    }
}
