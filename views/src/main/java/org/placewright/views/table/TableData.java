package org.placewright.views.table;

import java.util.List;
import java.util.Optional;

/** A table's rows and columns at one moment, before the user's filters and order. */
public record TableData<R>(List<R> rows, List<Column<R>> columns) {
    public Optional<Column<R>> column(String title) {
        return columns.stream().filter(column -> column.title().equals(title)).findFirst();
    }
}
