package org.placewright.model.cluster;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/** Folds names on their last number, with one bracket an item. Costs a sort of the names. */
final class HostListFolder {
    private static final int MAX_DIGITS = 9;

    private record Split(String prefix, String digits, String suffix) {
        boolean foldsWith(Split other) {
            return !digits.isEmpty()
                    && !other.digits.isEmpty()
                    && prefix.equals(other.prefix)
                    && suffix.equals(other.suffix);
        }
    }

    private static final Comparator<Split> ORDER = Comparator.comparing(Split::prefix, NaturalOrder.NAMES)
            .thenComparing(Split::suffix, NaturalOrder.NAMES)
            .thenComparingInt(split -> split.digits().length())
            .thenComparing(Split::digits);

    private HostListFolder() {}

    static String sorted(Collection<String> names, boolean allowSuffix) {
        return join(names.stream()
                .distinct()
                .map(name -> split(name, allowSuffix))
                .sorted(ORDER)
                .toList());
    }

    static String inOrder(List<String> names, boolean allowSuffix) {
        return join(names.stream().map(name -> split(name, allowSuffix)).toList());
    }

    private static Split split(String name, boolean allowSuffix) {
        int end = name.length();
        while (allowSuffix && end > 0 && !NaturalOrder.isDigit(name.charAt(end - 1))) {
            end--;
        }
        int start = end;
        while (start > 0 && NaturalOrder.isDigit(name.charAt(start - 1))) {
            start--;
        }
        return start == end || end - start > MAX_DIGITS
                ? new Split(name, "", "")
                : new Split(name.substring(0, start), name.substring(start, end), name.substring(end));
    }

    private static String join(List<Split> names) {
        StringJoiner items = new StringJoiner(",");
        int from = 0;
        while (from < names.size()) {
            Split first = names.get(from);
            int to = from + 1;
            while (to < names.size() && first.foldsWith(names.get(to))) {
                to++;
            }
            String numbers = to - from == 1 ? first.digits() : ranges(names.subList(from, to));
            items.add(escape(first.prefix()) + numbers + escape(first.suffix()));
            from = to;
        }
        return items.toString();
    }

    private static String ranges(List<Split> names) {
        StringJoiner ranges = new StringJoiner(",", "[", "]");
        int from = 0;
        while (from < names.size()) {
            String low = names.get(from).digits();
            long base = Long.parseLong(low) - from;
            int to = from + 1;
            while (to < names.size() && names.get(to).digits().equals(HostListParser.pad(base + to, low.length()))) {
                to++;
            }
            ranges.add(to - from == 1 ? low : low + "-" + names.get(to - 1).digits());
            from = to;
        }
        return ranges.toString();
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ("[],\\".indexOf(c) >= 0 || Character.isWhitespace(c)) {
                escaped.append('\\');
            }
            escaped.append(c);
        }
        return escaped.toString();
    }
}
