package org.placewright.views.table;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.placewright.views.common.Remembered;

/** Which columns of one table the user has shown, hidden, moved or resized. */
record ColumnChoice(Remembered remembered, String table) {
    private static final String BETWEEN = "\t";

    /** Those on show, in their order. Any thread may ask. */
    <R> List<Column<R>> among(List<Column<R>> columns) {
        List<String> order = List.of(remembered.get(key("order")).orElse("").split(BETWEEN, -1));
        List<Column<R>> shown = columns.stream().filter(this::isShown).toList();
        // A column that the user has not placed keeps its usual position.
        Iterator<Column<R>> placed = shown.stream()
                .filter(column -> order.contains(column.title()))
                .sorted(Comparator.comparingInt(column -> order.indexOf(column.title())))
                .iterator();
        return shown.isEmpty()
                ? columns.stream().limit(1).toList()
                : shown.stream()
                        .map(column -> order.contains(column.title()) ? placed.next() : column)
                        .toList();
    }

    void setShown(String title, boolean shown) {
        remembered.put(key("shown." + title), Boolean.toString(shown));
    }

    void setOrder(List<String> titles) {
        remembered.put(key("order"), String.join(BETWEEN, titles));
    }

    OptionalInt width(String title) {
        return remembered.number(key("width." + title));
    }

    void setWidth(String title, double width) {
        remembered.put(key("width." + title), Long.toString(Math.round(width)));
    }

    void reset(List<String> titles) {
        Stream.concat(
                        Stream.of("order"),
                        titles.stream().flatMap(title -> Stream.of("shown." + title, "width." + title)))
                .forEach(part -> remembered.put(key(part), ""));
    }

    private boolean isShown(Column<?> column) {
        return remembered.flag(key("shown." + column.title()), !column.has(Column.Trait.HIDDEN));
    }

    private String key(String part) {
        return "columns." + table + "." + part;
    }
}
