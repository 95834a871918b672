package org.placewright.views.table;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** A column of a table. Its functions are asked on any thread. */
public record Column<R>(
        String title, Function<R, String> text, Optional<Column.Figure<R>> figure, Set<Column.Trait> traits) {
    public enum Trait {
        /** Until the user chooses it. */
        HIDDEN,
        /** The rows can be grouped by it. */
        GROUPS,
        /** A group shows the sum of its figures. */
        SUMS,
        /** Its text is a word that the stylesheet has a colour for. */
        BADGE,
        EDITABLE
    }

    /**
     * What a column is sorted and compared by.
     *
     * @param value NaN where it is not known
     * @param parser reads what a filter compares with
     * @param unit present if a file gets the bare value in place of the text, with the unit's name if it has one
     */
    public record Figure<R>(
            ToDoubleFunction<R> value,
            LongFunction<String> format,
            ToDoubleFunction<String> parser,
            Optional<String> unit) {}

    public static <R> Column<R> of(String title, Function<R, String> text, Trait... traits) {
        return new Column<>(title, text, Optional.empty(), Set.of(traits));
    }

    /** Of whole numbers, which may not be known. */
    public static <R> Column<R> count(String title, Function<R, OptionalLong> count, Trait... traits) {
        return Column.<R>of(title, row -> Words.orUnknown(count.apply(row), Words::number), traits)
                .by(new Figure<>(valueOf(count), Words::number, Column::number, Optional.of("")));
    }

    public static <R> Column<R> amount(
            String title, ResourceKind kind, Function<R, OptionalLong> amount, Trait... traits) {
        return kind.form() != ResourceKind.Form.SIZE
                ? count(title, amount, traits)
                : Column.<R>of(title, row -> kind.figure(amount.apply(row)), traits)
                        .by(new Figure<>(
                                valueOf(amount),
                                sum -> kind.figure(OptionalLong.of(sum)),
                                typed -> (double) Sizes.parseMebibytes(typed),
                                Optional.of("MiB")));
    }

    /** Of lengths of time, and blank where there is none. */
    public static <R> Column<R> duration(String title, Function<R, OptionalLong> seconds, Trait... traits) {
        return Column.<R>of(
                        title,
                        row -> seconds.apply(row).stream()
                                .mapToObj(length -> Durations.rough((double) length))
                                .findFirst()
                                .orElse(""),
                        traits)
                .by(new Figure<>(
                        valueOf(seconds),
                        Durations::format,
                        typed -> (double) Durations.parse(typed),
                        Optional.of("s")));
    }

    /** Of figures with so many decimals and a sign such as %, and blank where they are NaN. */
    public static <R> Column<R> decimal(String title, int decimals, String sign, ToDoubleFunction<R> value) {
        return Column.<R>of(
                        title,
                        row -> Double.isNaN(value.applyAsDouble(row))
                                ? ""
                                : Words.decimal(value.applyAsDouble(row), decimals) + sign)
                .by(new Figure<>(value, Words::number, typed -> number(typed.replace("%", "")), Optional.of(sign)));
    }

    /** The same column, sorted by a figure that its text only describes. */
    public Column<R> sortedBy(ToDoubleFunction<R> value) {
        return by(new Figure<>(value, Words::number, Column::number, Optional.empty()));
    }

    public Column<R> showing(Function<R, String> value) {
        return new Column<>(title, value, figure, traits);
    }

    public Column<R> with(Trait trait, boolean holds) {
        return new Column<>(
                title,
                text,
                figure,
                Stream.of(Trait.values())
                        .filter(other -> other == trait ? holds : has(other))
                        .collect(Collectors.toSet()));
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether its cells are plain figures, which can be compared and stand on the right. */
    boolean isNumeric() {
        return figure.flatMap(Figure::unit).isPresent();
    }

    private Column<R> by(Figure<R> value) {
        return new Column<>(title, text, Optional.of(value), traits);
    }

    private static <R> ToDoubleFunction<R> valueOf(Function<R, OptionalLong> figure) {
        return row -> {
            OptionalLong value = figure.apply(row);
            return value.isPresent() ? (double) value.getAsLong() : Double.NaN;
        };
    }

    private static double number(String typed) {
        String digits = typed.replace(",", "").strip();
        if (!digits.matches("-?\\d{1,15}(\\.\\d+)?")) {
            throw new Refusal(Words.quote(typed) + " is not a number");
        }
        return Double.parseDouble(digits);
    }
}
