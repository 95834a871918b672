package org.placewright.model.format.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/**
 * The rows below a CSV file's header.
 *
 * @param unread the rows in which a spreadsheet's error stands for the node or the cable
 */
record Table(Place place, List<String> headings, Map<Column, Integer> columns, List<Row> rows, List<Row> unread) {
    /** A comment of another format, a setting or a YAML key. */
    private static final Pattern NO_HEADINGS = Pattern.compile("^\\s*#[^,;|\\t]|^[^,;|\\t]*(?:=|: )");

    boolean listsCables() {
        return columns.containsKey(Column.FROM) && columns.containsKey(Column.TO);
    }

    /** Whether the first row has a cell for each of several headings, which no other format has by chance. */
    static boolean isEvident(SourceFile file, Header header) {
        try (de.siegmar.fastcsv.reader.CsvReader<CsvRecord> reader = reader(file, header)) {
            List<Integer> widths =
                    reader.stream().limit(2).map(CsvRecord::getFieldCount).toList();
            return widths.size() == 2
                    && widths.get(0) > 1
                    && widths.get(0).equals(widths.get(1))
                    && !NO_HEADINGS.matcher(header.text()).find();
        } catch (IOException | CsvParseException noTable) {
            return false;
        }
    }

    static Table read(SourceFile file, ImportBuilder builder) {
        Header header = Header.of(file).orElseThrow();
        List<CsvRecord> records = records(file, header);
        Place place = file.place(header.line() + 1);
        List<String> headings = cells(records.get(0)).stream().map(Cell::text).toList();
        Map<Column, Integer> columns = columns(headings, place);
        List<Row> rows = new ArrayList<>();
        List<Row> unread = new ArrayList<>();
        TotalRows totals = new TotalRows();
        for (CsvRecord record : records.subList(1, records.size())) {
            Row row = new Row(cells(record), columns, file.place(header.line() + (int) record.getStartingLineNumber()));
            List<Cell> filled = row.filled();
            if (filled.isEmpty() || row.texts().equals(headings) || (filled.size() == 1 && row.isComment())) {
                continue;
            }
            Optional<Cell> error = row.keys().stream().filter(Cell::isError).findFirst();
            if (row.isComment() || totals.isTotal(row) || row.isRemark()) {
                if (builder.previous().filter(row::namesPartOf).isPresent()) {
                    builder.manifest().markIncomplete();
                }
                builder.warn(
                        row.place(),
                        "this row is taken for a total or a remark, and is left out: "
                                + Words.quote(filled.stream()
                                        .filter(cell -> !cell.isFigure())
                                        .findFirst()
                                        .orElse(filled.get(0))
                                        .text()));
            } else if (error.isPresent()
                    || (row.keys().stream().anyMatch(Cell::isEmpty)
                            && filled.stream().anyMatch(Cell::isError))) {
                unread.add(row);
                builder.manifest().markIncomplete();
                builder.warn(
                        row.place(),
                        "this row is left out, since it has the spreadsheet's error "
                                + Words.quote(error.or(() -> filled.stream()
                                                .filter(Cell::isError)
                                                .findFirst())
                                        .orElseThrow()
                                        .text())
                                + " and no name");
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
        return new Table(place, headings, columns, rows, unread);
    }

    /** Streams the rows that have content, without storing them. */
    static void scan(SourceFile file, Consumer<Row> reader) {
        Header header = Header.of(file).orElseThrow();
        List<String> headings = new ArrayList<>();
        Map<Column, Integer> columns = new EnumMap<>(Column.class);
        TotalRows totals = new TotalRows();
        eachRecord(file, header, record -> {
            Row row = new Row(cells(record), columns, file.place(header.line() + (int) record.getStartingLineNumber()));
            if (headings.isEmpty()) {
                headings.addAll(row.texts());
                columns.putAll(columns(headings, row.place()));
            } else if (!row.filled().isEmpty()
                    && !row.isComment()
                    && !totals.isTotal(row)
                    && !row.isRemark()
                    && !row.texts().equals(headings)) {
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
        try (de.siegmar.fastcsv.reader.CsvReader<CsvRecord> reader = reader(file, header)) {
            reader.forEach(action);
        } catch (CsvParseException e) {
            Matcher line = Pattern.compile("line (\\d+)").matcher(String.valueOf(e.getMessage()));
            throw new InputError(
                    file.place(line.find() ? header.line() + Integer.parseInt(line.group(1)) : 0),
                    "bad CSV: " + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        } catch (IOException e) {
            throw InputError.of(file.path(), e);
        }
    }

    private static de.siegmar.fastcsv.reader.CsvReader<CsvRecord> reader(SourceFile file, Header header) {
        char separator = header.separator();
        return de.siegmar.fastcsv.reader.CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(separator != '\t')
                .allowExtraCharsAfterClosingQuote(separator == '\t')
                .ofCsvRecord(new StringReader(file.text().substring(header.start(file))));
    }

    private static List<Cell> cells(CsvRecord record) {
        return record.getFields().stream().map(Cell::read).toList();
    }
}
