package org.placewright.model.rules;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * How the value of a rule is read from Slurm's spellings, and written in one of them. Slurm's words for "not set" give no
 * value.
 */
public record RuleType<T>(RuleType.Form form, Function<String, Optional<T>> parser, Function<T, String> formatter) {
    /** What the value is in a cluster file. */
    public enum Form {
        NUMBER,
        FLAG,
        TEXT
    }

    private static final Pattern NO_TEXT = Pattern.compile("(?i)|\\(null( type)?\\)|n/a");
    private static final Pattern NO_NUMBER =
            Pattern.compile("(?i)|\\(null\\)|n/a|none|unlimited|infinite|-1|429496729[45]");

    /** {@code scontrol show config} adds a unit to some. */
    private static final Pattern COUNT_WITH_UNIT = Pattern.compile("(\\d{1,18})(?: [a-z/]+)?");

    public static final RuleType<Long> COUNT = number(Form.NUMBER, RuleType::count, Object::toString);
    public static final RuleType<BigDecimal> DECIMAL =
            number(Form.NUMBER, RuleType::decimal, BigDecimal::toPlainString);

    /** In seconds. A bare number is minutes. */
    public static final RuleType<Long> TIME =
            number(Form.TEXT, text -> SlurmTime.seconds(text).orElseThrow(), SlurmTime::format);

    /** As {@link #TIME}, but a bare number is seconds. */
    public static final RuleType<Long> SECONDS = number(
            Form.TEXT,
            text -> text.matches("\\d+") ? count(text) : SlurmTime.seconds(text).orElseThrow(),
            SlurmTime::format);

    /** Unix time, written in UTC. */
    public static final RuleType<Long> INSTANT = number(
            Form.TEXT, RuleType::instant, time -> Instant.ofEpochSecond(time).toString());

    public static final RuleType<Boolean> FLAG = text(Form.FLAG, RuleType::flag, Object::toString);
    public static final RuleType<String> TEXT = text(Form.TEXT, text -> text, text -> text);

    /** One word in any case, such as a plugin's name. It is held in lower case. */
    public static final RuleType<String> WORD = TEXT.mapped(text -> text.toLowerCase(Locale.ROOT));

    /** Names whose order means nothing. */
    public static final RuleType<List<String>> NAMES =
            text(Form.TEXT, text -> NaturalOrder.sortedDistinct(split(text)), names -> String.join(",", names));

    /** As {@link #NAMES}, in any case. They are held in lower case. */
    public static final RuleType<List<String>> WORDS = NAMES.mapped(text -> text.toLowerCase(Locale.ROOT));

    /** As {@link #NAMES}, in any case. They are held in upper case. */
    public static final RuleType<List<String>> FLAGS = NAMES.mapped(text -> text.toUpperCase(Locale.ROOT));

    public static final RuleType<List<String>> HOSTS =
            text(Form.TEXT, text -> NaturalOrder.sortedDistinct(HostList.expand(text)), HostList::fold);

    public static final RuleType<Parameters> PARAMETERS = text(Form.TEXT, Parameters::parse, Parameters::toString);
    public static final RuleType<Tres> TRES = text(Form.TEXT, Tres::parse, Tres::toString);
    public static final RuleType<NodeCores> NODE_CORES = text(Form.TEXT, NodeCores::parse, NodeCores::toString);
    public static final RuleType<Shares> SHARES = number(Form.NUMBER, Shares::parse, Shares::toString);

    /** Refuses what is no value of this type. */
    public Optional<T> parse(String text) {
        return parser.apply(text.strip()).filter(value -> !format(value).isEmpty());
    }

    public String format(T value) {
        return formatter.apply(value);
    }

    /** The same type, whose text is changed before it is read. */
    RuleType<T> mapped(UnaryOperator<String> change) {
        return new RuleType<>(form, text -> parser.apply(change.apply(text)), formatter);
    }

    static List<String> split(String text) {
        return Stream.of(text.split(",", -1))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    static long count(String text) {
        Matcher count = COUNT_WITH_UNIT.matcher(text);
        if (!count.matches()) {
            throw new Refusal(Words.quote(text) + " is not a whole number");
        }
        return Long.parseLong(count.group(1));
    }

    private static <T> RuleType<T> number(Form form, Function<String, T> parser, Function<T, String> formatter) {
        return new RuleType<>(
                form,
                text -> NO_NUMBER.matcher(text).matches() ? Optional.empty() : Optional.of(parser.apply(text)),
                formatter);
    }

    private static <T> RuleType<T> text(Form form, Function<String, T> parser, Function<T, String> formatter) {
        return new RuleType<>(
                form,
                text -> NO_TEXT.matcher(text).matches() ? Optional.empty() : Optional.of(parser.apply(text)),
                formatter);
    }

    private static BigDecimal decimal(String text) {
        if (!text.matches("(\\d{1,18}(\\.\\d{0,30})?|\\.\\d{1,30})([eE][-+]?\\d{1,2})?")) {
            throw new Refusal(Words.quote(text) + " is not a number");
        }
        // Slurm's tables have six decimals, and its JSON all of them.
        return new BigDecimal(text).setScale(6, RoundingMode.HALF_UP).stripTrailingZeros();
    }

    private static boolean flag(String text) {
        if (!text.matches("(?i)yes|no|true|false|up|down|0|1")) {
            throw new Refusal(Words.quote(text) + " is neither yes nor no");
        }
        return text.matches("(?i)yes|true|up|1");
    }

    private static long instant(String text) {
        try {
            return text.matches("\\d{1,11}")
                    ? Long.parseLong(text)
                    : OffsetDateTime.parse(text).toEpochSecond();
        } catch (DateTimeParseException e) {
            throw new Refusal(Words.quote(text) + " is not a time such as 2026-03-31T10:59:20Z", e);
        }
    }
}
