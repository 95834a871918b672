package org.placewright.views.table;

import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/**
 * What a column's cells must be.
 *
 * @param typed a part of the text, or for figures a comparison such as {@code >= 16}; with a leading {@code !} the opposite
 * @param chosen the only texts that pass, if there are any
 */
public record ColumnFilter(String typed, Set<String> chosen) {
    public static final ColumnFilter NONE = new ColumnFilter("", Set.of());
    private static final Pattern COMPARISON = Pattern.compile("(<=|>=|<|>|=|) *(.*)");

    public boolean isEmpty() {
        return typed.isBlank() && chosen.isEmpty();
    }

    /** Refuses a comparison with what is no figure. */
    public <R> Predicate<R> on(Column<R> column) {
        boolean isNegated = typed.strip().startsWith("!");
        String wanted = typed.strip().substring(isNegated ? 1 : 0).strip();
        Predicate<R> matches = wanted.isEmpty()
                ? row -> !isNegated
                : column.isNumeric()
                        ? compared(column.figure().orElseThrow(), wanted)
                        : row -> column.text()
                                .apply(row)
                                .toLowerCase(Locale.ROOT)
                                .contains(wanted.toLowerCase(Locale.ROOT));
        return row -> matches.test(row) != isNegated
                && (chosen.isEmpty() || chosen.contains(column.text().apply(row)));
    }

    private static <R> Predicate<R> compared(Column.Figure<R> figure, String wanted) {
        Matcher parts = COMPARISON.matcher(wanted);
        if (!parts.matches() || parts.group(2).isEmpty()) {
            return row -> true;
        }
        String sign = parts.group(1).isEmpty() ? "=" : parts.group(1);
        double bound = figure.parser().applyAsDouble(parts.group(2));
        return row -> {
            double value = figure.value().applyAsDouble(row);
            return !Double.isNaN(value) && sign.contains(value < bound ? "<" : value > bound ? ">" : "=");
        };
    }

    @Override
    public String toString() {
        return Stream.of(typed.strip(), Words.some(NaturalOrder.sortedDistinct(chosen), 3))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
    }
}
