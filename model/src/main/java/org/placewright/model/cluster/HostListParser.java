package org.placewright.model.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands a host list, in time and space linear in the result. */
final class HostListParser {
    private static final Pattern RANGE = Pattern.compile("\\s*([0-9]{1,18})\\s*(?:-\\s*([0-9]{1,18})\\s*)?");

    private record Range(long low, long high, int width) {}

    /** Literal text, then the numbers of the bracket that follows it, if one does. */
    private record Part(String text, List<Range> ranges) {}

    private final String source;
    private final List<List<Part>> items = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final StringBuilder literal = new StringBuilder();

    private HostListParser(String source) {
        this.source = source;
    }

    static List<String> expand(String source) {
        HostListParser parser = new HostListParser(source);
        parser.read();
        List<String> names = new ArrayList<>(parser.size());
        for (List<Part> item : parser.items) {
            List<String> stems = List.of("");
            for (Part part : item) {
                stems = extend(stems, part);
            }
            names.addAll(stems);
        }
        return names;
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
        parts.add(new Part(literal.toString(), ranges));
        literal.setLength(0);
    }

    private void endItem() {
        if (!literal.isEmpty()) {
            endPart(List.of());
        }
        if (!parts.isEmpty()) {
            items.add(List.copyOf(parts));
            parts.clear();
        }
    }

    private List<Range> ranges(String inside) {
        List<Range> ranges = new ArrayList<>();
        for (String text : inside.split(",", -1)) {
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
        }
        return ranges;
    }

    private int size() {
        double total = 0;
        for (List<Part> item : items) {
            double product = 1;
            int length = 0;
            for (Part part : item) {
                product *= Math.max(
                        1,
                        part.ranges().stream()
                                .mapToDouble(r -> (double) (r.high() - r.low() + 1))
                                .sum());
                length += part.text().length()
                        + (part.ranges().isEmpty() ? 0 : part.ranges().get(0).width());
            }
            if (length > Names.MAX_LENGTH) {
                throw refusal("a name is longer than " + Names.MAX_LENGTH + " characters");
            }
            total += product;
        }
        if (total > HostList.MAX_NAMES) {
            throw refusal("it holds more than the limit of " + Words.number(HostList.MAX_NAMES) + " names");
        }
        return (int) total;
    }

    private static List<String> extend(List<String> stems, Part part) {
        List<String> longer = new ArrayList<>();
        for (String stem : stems) {
            String head = stem + part.text();
            if (part.ranges().isEmpty()) {
                longer.add(head);
            }
            for (Range range : part.ranges()) {
                for (long n = range.low(); n <= range.high(); n++) {
                    longer.add(head + pad(n, range.width()));
                }
            }
        }
        return longer;
    }

    static String pad(long number, int width) {
        String digits = Long.toString(number);
        return digits.length() >= width ? digits : "0".repeat(width - digits.length()) + digits;
    }

    private Refusal refusal(String cause) {
        return new Refusal("bad host list " + Words.quote(source) + ": " + cause);
    }
}
