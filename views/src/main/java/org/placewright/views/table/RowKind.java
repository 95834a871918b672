package org.placewright.views.table;

import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/**
 * What the rows of one table are.
 *
 * @param key tells a row from the others, and is the same in the next reading
 * @param family rows that have the same one fold into one line, as an array's tasks do; empty for a row on its own
 * @param weight how many of the noun a row stands for
 * @param depth in a tree, whose rows come each before those within it
 */
public record RowKind<R>(
        String noun,
        Function<R, Object> key,
        Function<R, String> family,
        ToLongFunction<R> weight,
        ToIntFunction<R> depth) {
    public static <R> RowKind<R> of(String noun, Function<R, Object> key) {
        return new RowKind<>(noun, key, row -> "", row -> 1, row -> 0);
    }

    public RowKind<R> folding(Function<R, String> value, ToLongFunction<R> count) {
        return new RowKind<>(noun, key, value, count, depth);
    }

    public RowKind<R> nested(ToIntFunction<R> value) {
        return new RowKind<>(noun, key, family, weight, value);
    }
}
