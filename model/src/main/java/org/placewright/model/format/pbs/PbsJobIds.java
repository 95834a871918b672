package org.placewright.model.format.pbs;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The ids of jobs in PBS and Torque: {@code 7.server}, an array as {@code 7[].server}, and its jobs as {@code 7[3].server}. */
public final class PbsJobIds {
    private static final Pattern ID = Pattern.compile("(\\d+)(?:\\[([\\d,:-]*)])?(?:[.@].*)?");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");

    private record Range(long first, long last, long step) {
        boolean contains(long index) {
            return index >= first && index <= last && (index - first) % step == 0;
        }
    }

    private PbsJobIds() {}

    /** Whether an id, which may give ranges of an array's indexes, names a listed job. The servers are not compared. */
    public static Predicate<String> namedBy(String id) {
        Matcher given = ID.matcher(id);
        if (!given.matches()) {
            return id::equals;
        }
        String indexes = given.group(2);
        List<Range> ranges = indexes == null ? List.of() : ranges(indexes);
        return listed -> {
            Matcher other = ID.matcher(listed);
            if (!other.matches()
                    || !other.group(1).equals(given.group(1))
                    || (indexes == null) != (other.group(2) == null)) {
                return false;
            }
            return ranges.isEmpty()
                    || ranges(other.group(2)).stream()
                            .anyMatch(one -> ranges.stream().anyMatch(range -> range.contains(one.first())));
        };
    }

    /** The number that an array shares with its jobs; empty for a job that is in no array. */
    static Optional<String> arrayOf(String id) {
        int bracket = id.indexOf('[');
        return bracket < 0 ? Optional.empty() : Optional.of(id.substring(0, bracket));
    }

    static boolean isWholeArray(String id) {
        return id.contains("[]");
    }

    private static List<Range> ranges(String text) {
        return Words.list(text).stream().map(PbsJobIds::range).toList();
    }

    private static Range range(String text) {
        Matcher range = RANGE.matcher(text);
        if (!range.matches()) {
            throw new Refusal(Words.quote(text) + " is not a range of an array's indexes");
        }
        long first = Long.parseLong(range.group(1));
        return new Range(
                first,
                range.group(2) == null ? first : Long.parseLong(range.group(2)),
                range.group(3) == null ? 1 : Long.parseLong(range.group(3)));
    }
}
