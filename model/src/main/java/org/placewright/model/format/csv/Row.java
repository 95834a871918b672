package org.placewright.model.format.csv;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** One row below a table's header. */
record Row(List<Cell> cells, Map<Column, Integer> columns, Place place) {
    private static final Set<Column> PORTS = Set.of(Column.PORT, Column.FROM_PORT, Column.TO_PORT);

    boolean listsACable() {
        return columns.containsKey(Column.FROM) && columns.containsKey(Column.TO);
    }

    /** The cells that say what the row is about: a node's name, or a cable's ends. */
    List<Cell> keys() {
        return keyColumns().map(this::cell).toList();
    }

    private Stream<Column> keyColumns() {
        return listsACable() ? Stream.of(Column.FROM, Column.TO) : Stream.of(Column.NAME);
    }

    Cell cell(int index) {
        return index >= 0 && index < cells.size() ? cells.get(index) : Cell.EMPTY;
    }

    Cell cell(Column column) {
        return cell(columns.getOrDefault(column, -1));
    }

    List<String> texts() {
        return cells.stream().map(Cell::text).toList();
    }

    List<Cell> filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).toList();
    }

    /** A hash in another column is part of a value, as in an asset number, unless the row has no name beside it. */
    boolean isComment() {
        List<Cell> filled = filled();
        return !filled.isEmpty()
                && filled.get(0).isComment()
                && keys().stream()
                        .anyMatch(key -> key.isComment()
                                || key.isEmpty()
                                || (filled.get(0).text().startsWith("# ")
                                        && key.text().contains(" ")));
    }

    /** Whether a word in the cells that say what it is about is a node or a switch of a cluster. */
    boolean namesPartOf(Cluster cluster) {
        return keys().stream()
                .flatMap(key -> Stream.of(key.text().split("[#\\s]+", -1)))
                .anyMatch(word -> cluster.nodes().has(word) || cluster.wiring().has(word));
    }

    boolean isRemark() {
        List<Cell> filled = filled();
        String text = filled.get(0).text();
        return filled.size() == 1 && !filled.get(0).isError() && text.contains(" ") && !text.contains(",");
    }

    /** Whether a spreadsheet has put something else in place of the value. */
    boolean isCorrupt(Column column) {
        Cell cell = cell(column);
        return cell.isError() || (PORTS.contains(column) && PortCells.isDate(cell));
    }

    String get(Column column) {
        return get(column, text -> text).orElse("");
    }

    /** Empty where the cell holds no value. */
    <T> Optional<T> get(Column column, Function<String, T> parser) {
        try {
            return Optional.of(cell(column))
                    .filter(cell -> !cell.isNothing() && !isCorrupt(column))
                    .map(Cell::text)
                    .map(parser);
        } catch (Refusal refusal) {
            throw new InputError(place, Words.of(column) + ": " + refusal.reason(), refusal);
        }
    }
}
