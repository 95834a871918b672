package org.placewright.model.format.workload;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * The times that sacct prints under any {@code SLURM_TIME_FORMAT} that says all of a date. One without a zone is taken as
 * UTC, so that a log gives the same replay wherever it is read.
 */
final class SacctTimes {
    private static final String TIME =
            "(?<hour>\\d{1,2})[:.-]?(?<minute>\\d\\d)(?:[:.-]?(?<second>\\d\\d)(?:[.,]\\d+)?)?(?: ?(?<half>[AP]M))?";
    private static final String ZONE = "(?: ?(?<offset>[+-]\\d\\d(?::?\\d\\d)?))?(?: ?(?<zone>[A-Z]{1,5}))?";
    private static final String WEEKDAY = "(?:[A-Z]{3,9},? +)?";
    private static final String MONTH = "(?<month>[A-Z]{3,9})";
    private static final String DAY = "(?<day>\\d{1,2})";
    private static final String YEAR = "(?<year>\\d{4})";
    private static final String AT = "(?:[T_@:-]|,? +)";
    private static final List<Pattern> FORMS = Stream.of(
                    WEEKDAY + YEAR + "[-/.](?<month>\\d{1,2}|[A-Z]{3})[-/.]" + DAY + AT + TIME + ZONE,
                    YEAR + "(?<month>\\d\\d)(?<day>\\d\\d)" + AT + "?(?=\\d\\d:?\\d\\d)" + TIME + ZONE,
                    WEEKDAY + MONTH + " +" + DAY + " +" + TIME + ZONE + " +" + YEAR,
                    WEEKDAY + MONTH + "[ -]+" + DAY + ",?[ -]+" + YEAR + AT + TIME + ZONE,
                    WEEKDAY + DAY + "[ /-]" + MONTH + "[ /-]" + YEAR + AT + TIME + ZONE,
                    // Where dots part a date, the day comes first.
                    WEEKDAY + DAY + "\\.(?<month>\\d{1,2})\\." + YEAR + AT + TIME + ZONE)
            .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
            .toList();
    private static final Pattern UNIX_TIME = Pattern.compile("(\\d{1,11})(?:\\.\\d+)?");
    private static final Pattern SPREADSHEET_DAYS = Pattern.compile("\\d{5}[.,]\\d+");
    private static final Pattern NO_TIME = Pattern.compile("(?i)|unknown|none|n/a");
    private static final Pattern DAY_OR_MONTH_FIRST = Pattern.compile("\\d\\d?[/-]\\d\\d?[/-]\\d\\d.*");
    private static final Pattern SUMMER_TIME = Pattern.compile("[A-Z]{1,2}DT|[CEMW]E(?:ST|SZ)|BST");

    /** The first that could not be read stands for all, so that they share one message. */
    private Optional<Refusal> unreadable = Optional.empty();

    private final Optional<ZoneId> localZone;

    SacctTimes() {
        localZone = Optional.empty();
    }

    /** For true times: one that does not give its offset is taken to be of this zone. */
    SacctTimes(ZoneId zone) {
        localZone = Optional.of(zone);
    }

    /** Unix time, or 0 for sacct's words for no time. */
    long seconds(String text) {
        if (NO_TIME.matcher(text).matches()) {
            return 0;
        }
        if (SPREADSHEET_DAYS.matcher(text).matches()) {
            throw refusal(text);
        }
        Matcher unix = UNIX_TIME.matcher(text);
        if (unix.matches()) {
            return Long.parseLong(unix.group(1));
        }
        try {
            for (Pattern form : FORMS) {
                Matcher time = form.matcher(text);
                if (time.matches()) {
                    return seconds(time);
                }
            }
        } catch (DateTimeException noSuchTime) {
            throw refusal(text);
        }
        throw refusal(text);
    }

    private Refusal refusal(String text) {
        unreadable = unreadable.or(() -> Optional.of(new Refusal("a time such as " + Words.quote(text)
                + (DAY_OR_MONTH_FIRST.matcher(text).matches()
                        ? " is in a format that may have the day or the month first"
                        : SPREADSHEET_DAYS.matcher(text).matches()
                                ? " is a spreadsheet's number of days"
                                : " is not a whole date and time")
                + "; run sacct with SLURM_TIME_FORMAT=%s")));
        return unreadable.orElseThrow();
    }

    private long seconds(Matcher time) {
        int hour = Integer.parseInt(time.group("hour"));
        if (time.group("half") != null) {
            hour = hour % 12 + (time.group("half").equalsIgnoreCase("PM") ? 12 : 0);
        }
        LocalDateTime local = LocalDateTime.of(
                Integer.parseInt(time.group("year")),
                month(time.group("month")),
                Integer.parseInt(time.group("day")),
                hour,
                Integer.parseInt(time.group("minute")),
                time.group("second") == null ? 0 : Integer.parseInt(time.group("second")));
        boolean statesOffset = time.group("offset") != null
                || String.valueOf(time.group("zone")).matches("Z|UTC|GMT");
        return localZone.isEmpty() || statesOffset
                ? local.toEpochSecond(offset(time))
                : local.atZone(localZone.get()).toEpochSecond();
    }

    private static Month month(String text) {
        return Character.isDigit(text.charAt(0))
                ? Month.of(Integer.parseInt(text))
                : Stream.of(Month.values())
                        .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                        .findFirst()
                        .orElseThrow(() -> new DateTimeException(text));
    }

    /** A zone's letters mean different zones around the world, but a replay needs only to know when the clocks were ahead. */
    private static ZoneOffset offset(Matcher time) {
        if (time.group("offset") != null) {
            return ZoneOffset.of(time.group("offset"));
        }
        return ZoneOffset.ofHours(
                time.group("zone") != null
                                && SUMMER_TIME.matcher(time.group("zone")).matches()
                        ? 1
                        : 0);
    }
}
