package org.placewright.model.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Numbers, counts and enum constants as they are written in messages and files. */
public final class Words {
    /** What stands for a figure that is not known. */
    public static final String UNKNOWN = "unknown";

    private Words() {}

    public static String orUnknown(OptionalLong figure, LongFunction<String> text) {
        return figure.isPresent() ? text.apply(figure.getAsLong()) : UNKNOWN;
    }

    public static String number(long value) {
        return value >= 0 && value < 1000 ? Long.toString(value) : String.format(Locale.ROOT, "%,d", value);
    }

    /** At most the given number of decimals, without trailing zeros. */
    public static String decimal(double value, int decimals) {
        return BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }

    public static String count(long value, String noun) {
        String plural =
                noun.endsWith("ch") ? noun + "es" : noun.endsWith("leaf") ? noun.replace("leaf", "leaves") : noun + "s";
        return number(value) + " " + (value == 1 ? noun : plural);
    }

    /** A count with the verb that agrees with it: "1 node is", "2 nodes are". */
    public static String count(long value, String noun, String singularVerb, String pluralVerb) {
        return count(value, noun) + " " + (value == 1 ? singularVerb : pluralVerb);
    }

    /** The user's text inside a message: quoted, on one line, and cut if long. */
    public static String quote(String text) {
        String shown = text.length() > 80 ? text.substring(0, 77) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cntrl}", "?") + "'";
    }

    /** The first few items of a list that may be long. */
    public static String some(Collection<String> items, int most) {
        String shown = items.stream().limit(most).collect(Collectors.joining(", "));
        return items.size() <= most ? shown : shown + " and " + number(items.size() - most) + " more";
    }

    /** A message as a sentence. One that starts with a file's name, and not a word, stays as it is. */
    public static String sentence(String message) {
        return message.matches("(?s)[a-z]+ .*") ? capitalised(message) : message;
    }

    public static String capitalised(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** {@code FIRST_FIT} is written {@code first-fit}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<E>> E constant(Class<E> type, String word) {
        List<E> all = List.of(type.getEnumConstants());
        return all.stream()
                .filter(constant -> of(constant).equalsIgnoreCase(word.strip()))
                .findFirst()
                .orElseThrow(() -> new Refusal(quote(word) + " is not one of "
                        + all.stream().map(Words::of).collect(Collectors.joining(", "))));
    }

    public static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new Refusal(quote(text) + " is not true or false");
        };
    }

    /** Whether what was typed for a limit says that there is none. */
    public static boolean isNoLimit(String text) {
        return text.strip().matches("(?i)|none|unlimited");
    }

    public static int integer(String text, int least, int most) {
        try {
            int value = Integer.parseInt(text.strip());
            if (value >= least && value <= most) {
                return value;
            }
        } catch (NumberFormatException e) {
            throw new Refusal(notInRange(text, least, most), e);
        }
        throw new Refusal(notInRange(text, least, most));
    }

    /** Numbers such as {@code 16,8,8} or {@code 4x4x8}. */
    public static List<Integer> integers(String text, int least, int most) {
        return Stream.of(text.strip().split("\\s*[,x\\s]\\s*", -1))
                .map(part -> integer(part, least, most))
                .toList();
    }

    /** The items of a list typed with commas. */
    public static List<String> list(String text) {
        return Stream.of(text.split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    public static double positive(String text) {
        if (!text.strip().matches("[0-9]{1,9}(\\.[0-9]+)?") || Double.parseDouble(text.strip()) == 0) {
            throw new Refusal(quote(text) + " is not a number above 0, such as 2 or 1.5");
        }
        return Double.parseDouble(text.strip());
    }

    private static String notInRange(String text, int least, int most) {
        return quote(text) + " is not a whole number from " + number(least) + " to " + number(most);
    }

    /** With a space for each control character. */
    public static String printable(String text) {
        return text.chars().anyMatch(Character::isISOControl) ? text.replaceAll("\\p{Cc}", " ") : text;
    }
}
