package org.placewright.model.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;

/** Folds names on their last number, with one bracket an item. Names that come in order are folded in one pass; others cost a sort. */
final class HostListFolder {
    private static final int MAX_DIGITS = 9;

    /** Names that differ only in a number, which counts up. With no digits it is one name without a number. */
    private static final class Run {
        final String prefix;
        final String suffix;
        final int digits;
        final int first;
        int last;

        Run(String prefix, String suffix, int digits, int number) {
            this.prefix = prefix;
            this.suffix = suffix;
            this.digits = digits;
            first = number;
            last = number;
        }

        boolean foldsWith(Run other) {
            return digits > 0 && other.digits > 0 && prefix.equals(other.prefix) && suffix.equals(other.suffix);
        }

        boolean sharesAWidthWith(Run other) {
            return digits == other.digits && prefix.equals(other.prefix) && suffix.equals(other.suffix);
        }

        String spell(int number) {
            return digits == 0 ? "" : HostListParser.pad(number, digits);
        }
    }

    private HostListFolder() {}

    static String sorted(Collection<String> names, boolean allowSuffix) {
        List<Run> runs = runs(names, allowSuffix);
        runs.sort(HostListFolder::compare);
        List<Run> apart = new ArrayList<>();
        Run open = null;
        for (Run run : runs) {
            if (open != null && open.sharesAWidthWith(run) && run.first <= open.last) {
                open.last = Math.max(open.last, run.last);
            } else {
                apart.add(run);
                open = run;
            }
        }
        return join(apart);
    }

    static String inOrder(List<String> names, boolean allowSuffix) {
        return join(runs(names, allowSuffix));
    }

    private static int compare(Run one, Run other) {
        int order = NaturalOrder.compare(one.prefix, other.prefix);
        order = order != 0 ? order : NaturalOrder.compare(one.suffix, other.suffix);
        order = order != 0 ? order : Integer.compare(one.digits, other.digits);
        return order != 0 ? order : Integer.compare(one.first, other.first);
    }

    private static List<Run> runs(Collection<String> names, boolean allowSuffix) {
        List<Run> runs = new ArrayList<>();
        for (String name : names) {
            add(name, allowSuffix, runs);
        }
        return runs;
    }

    private static void add(String name, boolean allowSuffix, List<Run> runs) {
        int end = name.length();
        while (allowSuffix && end > 0 && !NaturalOrder.isDigit(name.charAt(end - 1))) {
            end--;
        }
        int start = end;
        int number = 0;
        for (int place = 1; start > 0 && NaturalOrder.isDigit(name.charAt(start - 1)); place *= 10) {
            number += place * (name.charAt(--start) - '0');
        }
        Run open = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (start == end || end - start > MAX_DIGITS) {
            runs.add(new Run(name, "", 0, 0));
        } else if (open != null
                && open.last + 1 == number
                && open.digits == end - start
                && open.prefix.length() == start
                && open.suffix.length() == name.length() - end
                && name.startsWith(open.prefix)
                && name.endsWith(open.suffix)) {
            open.last = number;
        } else {
            runs.add(new Run(name.substring(0, start), name.substring(end), end - start, number));
        }
    }

    private static String join(List<Run> runs) {
        StringJoiner items = new StringJoiner(",");
        int from = 0;
        while (from < runs.size()) {
            Run first = runs.get(from);
            int to = from + 1;
            while (to < runs.size() && first.foldsWith(runs.get(to))) {
                to++;
            }
            String numbers = to - from == 1 && first.first == first.last
                    ? first.spell(first.first)
                    : ranges(runs.subList(from, to));
            items.add(escape(first.prefix) + numbers + escape(first.suffix));
            from = to;
        }
        return items.toString();
    }

    /** A range goes on into a run that starts with its next name, as 9 does into 10. */
    private static String ranges(List<Run> runs) {
        StringJoiner ranges = new StringJoiner(",", "[", "]");
        int from = 0;
        while (from < runs.size()) {
            Run low = runs.get(from);
            int high = low.last;
            for (from++;
                    from < runs.size()
                            && runs.get(from).first == high + 1
                            && runs.get(from).digits == low.spell(high + 1).length();
                    from++) {
                high = runs.get(from).last;
            }
            ranges.add(high == low.first ? low.spell(high) : low.spell(low.first) + "-" + low.spell(high));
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
