package org.placewright.views.table;

import java.util.List;
import java.util.Map;

/** One line of a table: a row, or a group of rows with their sums. Two are never equal, so that comparing them costs nothing. */
public final class Line<R> {
    enum Fold {
        NONE,
        OPEN,
        CLOSED
    }

    private final Object key;
    private final List<R> rows;
    private final int depth;
    private final Fold fold;
    private final Map<String, String> summary;

    /** @param summary a group's cells by their columns' titles; empty for a row */
    Line(Object key, List<R> rows, int depth, Fold fold, Map<String, String> summary) {
        this.key = key;
        this.rows = rows;
        this.depth = depth;
        this.fold = fold;
        this.summary = summary;
    }

    public List<R> rows() {
        return rows;
    }

    public String text(Column<R> column) {
        return isGroup()
                ? summary.getOrDefault(column.title(), "")
                : column.text().apply(rows.get(0));
    }

    public Object key() {
        return key;
    }

    boolean isGroup() {
        return !summary.isEmpty();
    }

    int depth() {
        return depth;
    }

    Fold fold() {
        return fold;
    }
}
