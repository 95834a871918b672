package org.placewright.views.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.csv.Cells;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/** The lines that a query makes of a table's rows. Making them costs a sort, and a look at each cell of the columns that a group sums up. */
public final class TableLines<R> {
    private record GroupKey(String group, String family) {}

    private record Keyed<R>(R row, double figure, String text) {}

    private final RowKind<R> kind;
    private final TableData<R> data;
    private final TableQuery query;
    private final List<Column<R>> shown;
    private final List<R> rows;
    private final List<Line<R>> lines = new ArrayList<>();
    private final Map<Object, Integer> lineOfKey = new HashMap<>();
    private final long count;

    /** @param shown the columns on show, in their order */
    public TableLines(RowKind<R> kind, TableData<R> data, List<Column<R>> shown, TableQuery query) {
        this.kind = kind;
        this.data = data;
        this.query = query;
        this.shown = shown;
        rows = sorted(passing(query));
        count = weightOf(rows);
        Optional<Column<R>> grouping = data.column(query.groupBy());
        if (grouping.isPresent()) {
            addGroups(grouping.get());
        } else if (query.sorts().isEmpty()
                && query.filters().isEmpty()
                && rows.stream().anyMatch(row -> kind.depth().applyAsInt(row) > 0)) {
            addTree();
        } else {
            addFolded(rows, "", 0);
        }
    }

    public List<Line<R>> lines() {
        return lines;
    }

    /** Those that pass the filters, in their order, whether or not they are folded away. */
    public List<R> rows() {
        return rows;
    }

    /** As "1,204 jobs". */
    public String countText() {
        return Words.count(count, kind.noun());
    }

    /** The line of a row's or a group's key, or that which it is folded into; -1 if there is none. */
    public int indexOf(Object key) {
        return lineOfKey.getOrDefault(key, -1);
    }

    TableData<R> data() {
        return data;
    }

    List<Column<R>> shown() {
        return shown;
    }

    /** The commonest texts of a column among the rows that pass the other filters, with how many have each. */
    Map<String, Long> commonest(Column<R> column, int most) {
        return passing(query.filtered(column.title(), ColumnFilter.NONE)).stream()
                .collect(Collectors.groupingBy(column.text(), Collectors.summingLong(kind.weight())))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry::getKey, NaturalOrder.NAMES))
                .limit(most)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum, LinkedHashMap::new));
    }

    /** Every row under a heading. Figures are bare numbers, for a spreadsheet to work with. */
    public String csv() {
        return Cells.write(Stream.concat(
                Stream.of(shown.stream()
                        .map(column -> column.title()
                                + column.figure()
                                        .flatMap(Column.Figure::unit)
                                        .filter(unit -> !unit.isEmpty())
                                        .map(unit -> " (" + unit + ")")
                                        .orElse(""))
                        .toList()),
                rows.stream()
                        .map(row ->
                                shown.stream().map(column -> bare(column, row)).toList())));
    }

    /** Some rows under a heading, with tabs between the cells. An apostrophe keeps a spreadsheet from taking a text for a formula. */
    public String tabbed(List<R> some) {
        return Stream.concat(
                        Stream.of(shown.stream().map(Column::title)),
                        some.stream()
                                .map(row -> shown.stream()
                                        .map(column -> column.text().apply(row))))
                .map(cells -> cells.map(cell ->
                                cell.replaceAll("\\p{Cntrl}", " ").replaceFirst("^(?=\\s*[=+@\"-])(?!-[\\d,]+$)", "'"))
                        .collect(Collectors.joining("\t")))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private String bare(Column<R> column, R row) {
        if (!column.isNumeric()) {
            return column.text().apply(row);
        }
        double value = column.figure().orElseThrow().value().applyAsDouble(row);
        return Double.isNaN(value) ? "" : Words.decimal(value, 6);
    }

    private List<R> passing(TableQuery wanted) {
        return data.rows().stream()
                .filter(wanted.filters().entrySet().stream()
                        .flatMap(filter ->
                                data
                                        .column(filter.getKey())
                                        .map(column -> filter.getValue().on(column))
                                        .stream())
                        .reduce(row -> true, Predicate::and))
                .toList();
    }

    /** Each sort keeps the order of equals, so the first column goes last. What is not known stands last either way. */
    private List<R> sorted(List<R> unsorted) {
        List<R> result = unsorted;
        for (int at = query.sorts().size() - 1; at >= 0; at--) {
            TableQuery.Sort sort = query.sorts().get(at);
            Optional<Column<R>> column = data.column(sort.column());
            if (column.isPresent()) {
                Cancellation.check();
                Optional<Column.Figure<R>> figure = column.get().figure();
                Comparator<Keyed<R>> order = Comparator.<Keyed<R>>comparingDouble(Keyed::figure)
                        .thenComparing(Keyed::text, NaturalOrder.NAMES);
                result = result.stream()
                        .map(row -> figure.isPresent()
                                ? new Keyed<>(row, figure.get().value().applyAsDouble(row), "")
                                : new Keyed<>(
                                        row, 0, column.get().text().apply(row).replace(",", "")))
                        .sorted(Comparator.<Keyed<R>, Boolean>comparing(keyed -> Double.isNaN(keyed.figure))
                                .thenComparing(sort.ascending() ? order : order.reversed()))
                        .map(Keyed::row)
                        .toList();
            }
        }
        return result;
    }

    /** The line that hides a row among others. */
    Optional<Line<R>> closedGroupOf(Object key) {
        return Optional.ofNullable(lineOfKey.get(key))
                .map(lines::get)
                .filter(line -> line.isGroup()
                        && line.fold() == Line.Fold.CLOSED
                        && line.rows().size() > 1);
    }

    /** Unless the user has chosen an order, the largest group comes first. */
    private void addGroups(Column<R> column) {
        List<Map.Entry<String, List<R>>> groups = new ArrayList<>(rows.stream()
                .collect(Collectors.groupingBy(column.text(), LinkedHashMap::new, Collectors.toList()))
                .entrySet());
        if (query.sorts().isEmpty()) {
            Map<String, Long> sizes =
                    groups.stream().collect(Collectors.toMap(Map.Entry::getKey, group -> weightOf(group.getValue())));
            groups.sort(Comparator.comparingLong(group -> -sizes.getOrDefault(group.getKey(), 0L)));
        }
        for (Map.Entry<String, List<R>> group : groups) {
            String name = group.getKey().isEmpty() ? "No " + column.title().toLowerCase(Locale.ROOT) : group.getKey();
            if (addGroup(new GroupKey(name, ""), name, group.getValue(), 0)) {
                addFolded(group.getValue(), name, 1);
            }
        }
    }

    private void addFolded(List<R> some, String group, int depth) {
        List<String> names = some.stream().map(kind.family()).toList();
        Map<String, List<R>> families = new HashMap<>();
        for (int at = 0; at < some.size(); at++) {
            if (!names.get(at).isEmpty()) {
                families.computeIfAbsent(names.get(at), any -> new ArrayList<>())
                        .add(some.get(at));
            }
        }
        Set<String> added = new HashSet<>();
        for (int at = 0; at < some.size(); at++) {
            List<R> family = families.getOrDefault(names.get(at), List.of());
            if (family.size() < 2) {
                addRow(some.get(at), depth, Line.Fold.NONE);
            } else if (added.add(names.get(at))
                    && addGroup(new GroupKey(group, names.get(at)), names.get(at), family, depth)) {
                family.forEach(row -> addRow(row, depth + 1, Line.Fold.NONE));
            }
        }
    }

    /** A branch is open until the user closes it. */
    private void addTree() {
        int closedAt = Integer.MAX_VALUE;
        for (int at = 0; at < rows.size(); at++) {
            R row = rows.get(at);
            int depth = kind.depth().applyAsInt(row);
            if (depth > closedAt) {
                lineOfKey.put(kind.key().apply(row), lines.size() - 1);
                continue;
            }
            boolean isBranch = at + 1 < rows.size() && kind.depth().applyAsInt(rows.get(at + 1)) > depth;
            boolean isClosed = isBranch && query.toggled().contains(kind.key().apply(row));
            closedAt = isClosed ? depth : Integer.MAX_VALUE;
            addRow(row, depth, !isBranch ? Line.Fold.NONE : isClosed ? Line.Fold.CLOSED : Line.Fold.OPEN);
        }
    }

    private void addRow(R row, int depth, Line.Fold fold) {
        Object key = kind.key().apply(row);
        lineOfKey.put(key, lines.size());
        lines.add(new Line<>(key, List.of(row), depth, fold, Map.of()));
    }

    /** Returns whether it is open. */
    private boolean addGroup(GroupKey key, String name, List<R> members, int depth) {
        Cancellation.check();
        boolean isOpen = query.toggled().contains(key);
        Map<String, String> summary = new HashMap<>();
        for (Column<R> column : shown) {
            summary.put(
                    column.title(),
                    summary.isEmpty() ? name + " (" + Words.number(weightOf(members)) + ")" : summed(column, members));
        }
        lineOfKey.put(key, lines.size());
        members.forEach(row -> lineOfKey.put(kind.key().apply(row), lines.size()));
        lines.add(new Line<>(key, members, depth, isOpen ? Line.Fold.OPEN : Line.Fold.CLOSED, summary));
        return isOpen;
    }

    /** The sum, or else the text that all share. Badges that differ are counted. */
    private String summed(Column<R> column, List<R> members) {
        if (column.has(Column.Trait.SUMS)) {
            Column.Figure<R> figure = column.figure().orElseThrow();
            double sum = members.stream()
                    .mapToDouble(row -> figure.value().applyAsDouble(row)
                            * (double) kind.weight().applyAsLong(row))
                    .sum();
            return Double.isNaN(sum) ? Words.UNKNOWN : figure.format().apply((long) sum);
        }
        String first = column.text().apply(members.get(0));
        if (members.stream().allMatch(row -> column.text().apply(row).equals(first))) {
            return first;
        }
        return !column.has(Column.Trait.BADGE)
                ? ""
                : members.stream()
                        .collect(Collectors.groupingBy(
                                column.text(), TreeMap::new, Collectors.summingLong(kind.weight())))
                        .entrySet()
                        .stream()
                        .map(some -> Words.number(some.getValue()) + " " + some.getKey())
                        .collect(Collectors.joining(", "));
    }

    private long weightOf(List<R> some) {
        return some.stream().mapToLong(kind.weight()).sum();
    }
}
