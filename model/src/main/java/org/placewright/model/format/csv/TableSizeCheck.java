package org.placewright.model.format.csv;

import java.util.stream.Stream;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.text.FoldedNames;

/**
 * Counts the nodes and links that a table would expand to, so that an oversized input is refused before it fills
 * memory.
 */
record TableSizeCheck(InputSizeGuard count) {
    void add(Row row) {
        if (row.listsACable()) {
            count.links(row.place(), size(row, Column.FROM), size(row, Column.TO));
            return;
        }
        row.get(Column.NAME, Cells::folded).ifPresent(names -> {
            count.nodes(row.place(), names);
            long groups = Stream.of(Column.TAGS, Column.QUEUES, Column.SETS)
                    .mapToLong(column -> Cells.names(row.get(column)).size())
                    .sum();
            count.mentions(row.place(), names.size(), groups + size(row, Column.SWITCH));
            row.get(Column.SWITCH, Cells::folded).ifPresent(switches -> count.switches(row.place(), switches));
        });
    }

    private static long size(Row row, Column column) {
        return row.get(column, Cells::folded).map(FoldedNames::size).orElse(0);
    }
}
