package org.placewright.model.format.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.text.InputError;
import org.placewright.model.format.text.Place;
import org.placewright.model.format.text.SourceFile;

/** The rows below a CSV file's header. The separator is the one under which some line reads as a header. */
record Table(Place place, List<String> headings, Map<Column, Integer> columns, List<Table.Row> rows) {
    /** What people write in a cell for which there is no value. */
    static final Pattern NOTHING = Pattern.compile("(?i)-|\u2013|n/?a|none|null");

    static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(total|sum)s?:?");

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MOST_LINES_ABOVE = 40;
    private static final int LONGEST_HEADER = 1 << 17;

    record Row(List<String> cells, Map<Column, Integer> columns, Place place) {
        String cell(int index) {
            return index >= 0 && index < cells.size() ? cells.get(index) : "";
        }

        private List<String> filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).toList();
        }

        /** Empty, a comment, or the header again. */
        private boolean isSilent(List<String> headings) {
            List<String> filled = filled();
            return filled.isEmpty() || filled.get(0).startsWith("#") || cells.equals(headings);
        }

        private boolean isRemark() {
            List<String> filled = filled();
            return TOTAL.matcher(filled.get(0)).matches()
                    || (filled.size() == 1
                            && filled.get(0).contains(" ")
                            && !filled.get(0).contains(","));
        }

        String get(Column column) {
            return cell(columns.getOrDefault(column, -1));
        }

        /** Empty where the cell is. */
        <T> Optional<T> get(Column column, Function<String, T> parser) {
            try {
                return Optional.of(get(column))
                        .filter(text ->
                                !text.isEmpty() && !NOTHING.matcher(text).matches())
                        .map(parser);
            } catch (Refusal refusal) {
                throw new InputError(place, Words.of(column) + ": " + refusal.reason(), refusal);
            }
        }
    }

    private record Header(int line, char separator, int known) {}

    static boolean isOne(SourceFile file) {
        return header(file).isPresent();
    }

    boolean listsCables() {
        return columns.containsKey(Column.FROM) && columns.containsKey(Column.TO);
    }

    static Table read(SourceFile file, Draft draft) {
        Header header = header(file).orElseThrow();
        List<CsvRecord> records = records(file, header);
        Place place = file.place(header.line() + 1);
        List<String> headings = cells(records.get(0));
        Map<Column, Integer> columns = columns(headings, place);
        List<Row> rows = new ArrayList<>();
        for (CsvRecord record : records.subList(1, records.size())) {
            Row row = new Row(cells(record), columns, file.place(header.line() + (int) record.getStartingLineNumber()));
            if (row.isSilent(headings)) {
                continue;
            }
            if (row.isRemark()) {
                draft.warn(
                        row.place(),
                        "this row is taken for a total or a remark, and is left out: "
                                + Words.quote(row.filled().get(0)));
            } else if (row.cells().stream().skip(headings.size()).anyMatch(cell -> !cell.isEmpty())) {
                throw row.place()
                        .error("this row has " + row.cells().size() + " cells but the header has " + headings.size()
                                + "; put a cell that holds '" + header.separator() + "' in double quotes");
            } else if (row.cells().size() < headings.size()
                    && record.equals(records.get(records.size() - 1))
                    && file.endsAbruptly()
                    && rows.stream().allMatch(other -> other.cells().size() >= headings.size())) {
                throw row.place()
                        .error("the last row has " + row.cells().size() + " of " + headings.size()
                                + " cells; the file seems to be cut short");
            } else {
                rows.add(row);
            }
        }
        return new Table(place, headings, columns, rows);
    }

    /** Hands over the rows that have content, and holds none. */
    static void scan(SourceFile file, Consumer<Row> reader) {
        Header header = header(file).orElseThrow();
        List<String> headings = new ArrayList<>();
        Map<Column, Integer> columns = new EnumMap<>(Column.class);
        eachRecord(file, header, record -> {
            Row row = new Row(cells(record), columns, file.place(header.line() + (int) record.getStartingLineNumber()));
            if (headings.isEmpty()) {
                headings.addAll(row.cells());
                columns.putAll(columns(headings, row.place()));
            } else if (!row.isSilent(headings) && !row.isRemark()) {
                reader.accept(row);
            }
        });
    }

    private static Map<Column, Integer> columns(List<String> headings, Place place) {
        Map<Column, Integer> columns = new EnumMap<>(Column.class);
        for (int i = 0; i < headings.size(); i++) {
            int index = i;
            Column.headed(headings.get(i)).ifPresent(column -> {
                Integer earlier = columns.putIfAbsent(column, index);
                if (earlier != null && column == Column.PORT && columns.containsKey(Column.FROM)) {
                    columns.put(Column.FROM_PORT, earlier);
                    columns.put(Column.TO_PORT, index);
                } else if (earlier != null) {
                    throw place.error("the columns " + Words.quote(headings.get(earlier)) + " and "
                            + Words.quote(headings.get(index)) + " could both be the " + Words.of(column)
                            + "; rename one");
                }
            });
        }
        return columns;
    }

    /** The line with the most known headings. A lone heading counts only on the first line, since any word could be one. */
    private static Optional<Header> header(SourceFile file) {
        List<String> top = file.text()
                .lines()
                .limit(MOST_LINES_ABOVE)
                .takeWhile(line -> line.length() <= LONGEST_HEADER)
                .toList();
        int firstLine = (int) top.stream().takeWhile(String::isBlank).count();
        List<Header> found = new ArrayList<>();
        for (int line = 0; line < top.size(); line++) {
            for (char separator : SEPARATORS) {
                List<String> cells = Stream.of(top.get(line).split(Pattern.quote(String.valueOf(separator)), -1))
                        .filter(cell -> !cell.isBlank())
                        .toList();
                Set<Column> known = cells.stream()
                        .flatMap(cell -> Column.headed(cell).stream())
                        .collect(Collectors.toSet());
                boolean plausible = cells.size() > 1
                        ? known.size() > 2 || !top.get(line).matches(".*[={].*")
                        : line == firstLine && top.get(line).matches("[\\w\" ,;]+");
                if (plausible && (known.contains(Column.NAME) || known.containsAll(Set.of(Column.FROM, Column.TO)))) {
                    found.add(new Header(line, separator, known.size()));
                }
            }
        }
        return found.stream().max(Comparator.comparingInt(Header::known).thenComparing(header -> -header.line()));
    }

    private static List<CsvRecord> records(SourceFile file, Header header) {
        List<CsvRecord> records = new ArrayList<>();
        eachRecord(file, header, records::add);
        CsvRecord last = records.get(records.size() - 1);
        int line = header.line() + (int) last.getStartingLineNumber();
        if (file.text()
                                        .lines()
                                        .skip(line - 1)
                                        .flatMapToInt(String::chars)
                                        .filter(c -> c == '"')
                                        .count()
                                % 2
                        == 1
                && last.getFields().stream().anyMatch(cell -> cell.contains("\n"))) {
            throw file.place(line).error("a quote is never closed");
        }
        return records;
    }

    private static void eachRecord(SourceFile file, Header header, Consumer<CsvRecord> action) {
        char separator = header.separator();
        int linesAbove = header.line();
        int start = file.text()
                .lines()
                .limit(linesAbove)
                .mapToInt(line -> line.length() + 1)
                .sum();
        Reader text = new StringReader(file.text().substring(start));
        try (de.siegmar.fastcsv.reader.CsvReader<CsvRecord> reader = de.siegmar.fastcsv.reader.CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(separator != '\t')
                .allowExtraCharsAfterClosingQuote(separator == '\t')
                .ofCsvRecord(text)) {
            reader.forEach(action);
        } catch (CsvParseException e) {
            Matcher line = Pattern.compile("line (\\d+)").matcher(String.valueOf(e.getMessage()));
            throw new InputError(
                    file.place(line.find() ? linesAbove + Integer.parseInt(line.group(1)) : 0),
                    "bad CSV: " + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        } catch (IOException e) {
            throw InputError.of(file.path(), e);
        }
    }

    private static List<String> cells(CsvRecord record) {
        return record.getFields().stream().map(Cells::read).toList();
    }
}
