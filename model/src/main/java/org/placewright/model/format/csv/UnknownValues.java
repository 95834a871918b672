package org.placewright.model.format.csv;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** The cells of one table that should hold a value and do not. Each column gets one warning, however long it is. */
final class UnknownValues {
    private record Found(Row first, List<String> names) {}

    private final Table table;
    private final Map<Integer, Found> byColumn = new LinkedHashMap<>();

    UnknownValues(Table table) {
        this.table = table;
    }

    void add(Row row, int column, List<String> names) {
        byColumn.computeIfAbsent(column, any -> new Found(row, new ArrayList<>()))
                .names()
                .addAll(names);
    }

    void addCorrupt(Row row, Iterable<Column> columns, List<String> names) {
        for (Column column : columns) {
            if (row.isCorrupt(column)) {
                add(row, row.columns().getOrDefault(column, -1), names);
            }
        }
    }

    void report(ImportBuilder builder) {
        byColumn.forEach((column, found) -> {
            Cell cell = found.first().cell(column);
            String cause = cell.isEmpty() ? "is empty" : "holds " + Words.quote(cell.text());
            if (!cell.isError() && !cell.isNothing()) {
                cause +=
                        ", a date or time that a spreadsheet made of a port; format the column as text and type it again";
            }
            builder.warn(
                    found.first().place(),
                    Words.quote(table.headings().get(column)) + " is unknown for "
                            + HostList.brief(found.names().stream().distinct().toList()) + ": the cell " + cause
                            + (column.equals(table.columns().get(Column.CORES))
                                    ? "; cores that no file gives count as 1"
                                    : ""));
        });
    }
}
