package org.placewright.model.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a host list an item at a time, and holds none of its names. */
final class HostListParser {
    private static final Pattern RANGE = Pattern.compile("\\s*([0-9]{1,18})\\s*(?:-\\s*([0-9]{1,18})\\s*)?");

    private record Range(long low, long high, int width) {}

    /** Literal text, then the numbers of the bracket that follows it, if one does. */
    private record Part(String text, List<Range> ranges) {}

    private final String source;
    private final Consumer<List<Part>> items;
    private final List<Part> parts = new ArrayList<>();
    private final StringBuilder literal = new StringBuilder();

    private int length;
    private double product = 1;
    private double total;

    private HostListParser(String source, Consumer<List<Part>> items) {
        this.source = source;
        this.items = items;
    }

    static int size(String source) {
        HostListParser parser = new HostListParser(source, item -> {});
        parser.read();
        return (int) parser.total;
    }

    static void forEach(String source, int most, Consumer<String> action) {
        int[] left = {most};
        new HostListParser(
                        source,
                        item -> extend("", item, 0, name -> {
                            boolean wanted = left[0]-- > 0;
                            if (wanted) {
                                action.accept(name);
                            }
                            return wanted;
                        }))
                .read();
    }

    private void read() {
        int at = 0;
        while (at < source.length()) {
            char c = source.charAt(at++);
            if (c == '\\' && at < source.length()) {
                literal.append(source.charAt(at++));
            } else if (c == '[') {
                int close = source.indexOf(']', at);
                if (close < 0) {
                    throw refusal("a '[' is never closed");
                }
                endPart(ranges(source.substring(at, close)));
                at = close + 1;
            } else if (c == ']') {
                throw refusal("a ']' has no '['");
            } else if (c == ',' || Character.isWhitespace(c)) {
                endItem();
            } else {
                literal.append(c);
            }
        }
        endItem();
    }

    private void endPart(List<Range> ranges) {
        length += literal.length() + (ranges.isEmpty() ? 0 : ranges.get(0).width());
        if (length > Names.MAX_LENGTH) {
            throw refusal("a name is longer than " + Names.MAX_LENGTH + " characters");
        }
        parts.add(new Part(literal.toString(), ranges));
        literal.setLength(0);
    }

    private void endItem() {
        if (!literal.isEmpty()) {
            endPart(List.of());
        }
        if (!parts.isEmpty()) {
            total += product;
            requireRoom(total);
            items.accept(parts);
            parts.clear();
            length = 0;
            product = 1;
        }
    }

    private List<Range> ranges(String inside) {
        List<Range> ranges = new ArrayList<>();
        double count = 0;
        int start = 0;
        while (start <= inside.length()) {
            int comma = inside.indexOf(',', start);
            String text = inside.substring(start, comma < 0 ? inside.length() : comma);
            start += text.length() + 1;
            Matcher range = RANGE.matcher(text);
            if (!range.matches()) {
                throw refusal(Words.quote(text) + " is not a number or a range such as 01-16");
            }
            long low = Long.parseLong(range.group(1));
            long high = range.group(2) == null ? low : Long.parseLong(range.group(2));
            if (high < low) {
                throw refusal("the range " + text.strip() + " runs backwards");
            }
            ranges.add(new Range(low, high, range.group(1).length()));
            count += (double) (high - low + 1);
            requireRoom(product * count);
        }
        product *= count;
        return ranges;
    }

    private void requireRoom(double names) {
        if (names > HostList.MAX_NAMES) {
            throw new HostList.TooLong(
                    message("it holds more than the limit of " + Words.number(HostList.MAX_NAMES) + " names"));
        }
    }

    /** Goes on while names are wanted, and says whether they still are. */
    private static boolean extend(String stem, List<Part> item, int at, Predicate<String> wanted) {
        if (at == item.size()) {
            return wanted.test(stem);
        }
        Part part = item.get(at);
        String head = stem + part.text();
        for (Range range : part.ranges()) {
            for (long n = range.low(); n <= range.high(); n++) {
                if (!extend(head + pad(n, range.width()), item, at + 1, wanted)) {
                    return false;
                }
            }
        }
        return !part.ranges().isEmpty() || wanted.test(head);
    }

    static String pad(long number, int width) {
        String digits = Long.toString(number);
        return digits.length() >= width ? digits : "0".repeat(width - digits.length()) + digits;
    }

    private Refusal refusal(String cause) {
        return new Refusal(message(cause));
    }

    private String message(String cause) {
        return "bad host list " + Words.quote(source) + ": " + cause;
    }
}
