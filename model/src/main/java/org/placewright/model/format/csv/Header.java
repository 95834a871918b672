package org.placewright.model.format.csv;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.io.SourceFile;

/**
 * Where a table's header stands. The separator is the one under which some line reads as a header.
 *
 * @param line counted from 0
 * @param known how many of its headings mean something
 */
record Header(int line, String text, char separator, int known) {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MAX_LINES_ABOVE = 40;
    private static final int MAX_LINE_LENGTH = 1 << 17;
    /** A line with this many known headings must be the header, so the search ends there. */
    private static final int SURELY_KNOWN = 6;

    /** The line with the most known headings. A lone heading counts only on the first line, since any word could be one. */
    static Optional<Header> of(SourceFile file) {
        List<String> top = file.text()
                .lines()
                .limit(MAX_LINES_ABOVE)
                .takeWhile(line -> line.length() <= MAX_LINE_LENGTH)
                .toList();
        int firstLine = (int) top.stream().takeWhile(String::isBlank).count();
        List<Header> found = new ArrayList<>();
        boolean inACell = false;
        for (int line = 0;
                line < top.size() && found.stream().allMatch(header -> header.known < SURELY_KNOWN);
                line++) {
            String text = top.get(line);
            for (char separator : inACell ? List.<Character>of() : SEPARATORS) {
                at(line, text, separator, line == firstLine).ifPresent(found::add);
            }
            inACell ^= !found.isEmpty() && text.chars().filter(c -> c == '"').count() % 2 == 1;
        }
        return found.stream().max(Comparator.comparingInt(Header::known).thenComparing(header -> -header.line()));
    }

    private static Optional<Header> at(int line, String text, char separator, boolean isFirst) {
        List<String> cells = Stream.of(text.split(Pattern.quote(String.valueOf(separator)), -1))
                .filter(cell -> !cell.isBlank())
                .toList();
        Set<Column> known =
                cells.stream().flatMap(cell -> Column.headed(cell).stream()).collect(Collectors.toSet());
        boolean plausible = cells.size() > 1
                ? known.size() > 2 || !text.matches(".*[={].*")
                : isFirst && text.matches("[\\w\" ,;]+");
        return Optional.of(new Header(line, text, separator, known.size()))
                .filter(any -> plausible
                        && (known.contains(Column.NAME) || known.containsAll(Set.of(Column.FROM, Column.TO))));
    }

    /** Where it begins in the file's text. */
    int start(SourceFile file) {
        return file.text()
                .lines()
                .limit(line)
                .mapToInt(above -> above.length() + 1)
                .sum();
    }
}
