package org.placewright.model.format.workload;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How one output of sacct is laid out: with a delimiter, or in columns of fixed width. Slurm escapes nothing, so a text may
 * hold the delimiter. A record with too many fields is aligned by the columns whose form is known.
 */
final class SacctTable {
    private static final Pattern HEADING =
            Pattern.compile("(?i)\\s*[a-z]+([^a-z\\s]+|\\t)(?:[a-z]+\\1)*+(?:[a-z]+)?\\s*");
    private static final Pattern PADDED_HEADING = Pattern.compile(" *+(?:[A-Z][A-Za-z]*+ *+){3,}+");
    private static final Pattern RULE = Pattern.compile("-++(?: -++)++ *+");
    private static final Pattern PUNCTUATION = Pattern.compile("[\\p{Punct}\\t&&[^\"]]{1,8}");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern SPACED_VALUE = Pattern.compile("(?<=CANCELLED) by \\d+|(?<=None) assigned");
    private static final int LONGEST_HEADING = 5000;
    private static final int MOST_SURPLUS = 500;
    private static final String PADDING = " ";
    private static final Set<String> TEXTS = Set.of(
            "admincomment",
            "comment",
            "constraints",
            "container",
            "extra",
            "jobname",
            "submitline",
            "systemcomment",
            "wckey",
            "workdir",
            "stdout",
            "stderr",
            "stdin");
    private static final Pattern COUNT = Pattern.compile("\\d{0,9}(\\.\\d+)?[KM]?");
    private static final Pattern TIME = Pattern.compile(".*\\d[:.]\\d\\d.*|\\d{8}.*|Unknown|None|");
    private static final Map<String, Pattern> FORMS = Map.ofEntries(
            Map.entry("jobid", Pattern.compile("\\d\\S*")),
            Map.entry("jobidraw", Pattern.compile("\\d\\S*")),
            Map.entry("submit", TIME),
            Map.entry("eligible", TIME),
            Map.entry("start", TIME),
            Map.entry("end", TIME),
            Map.entry("ncpus", Pattern.compile("\\d+(\\.\\d+)?[KM]?")),
            Map.entry("alloccpus", COUNT),
            Map.entry("nnodes", Pattern.compile("\\d\\S*")),
            Map.entry("cputime", Pattern.compile("[\\d:-]+|INVALID")),
            Map.entry("elapsed", Pattern.compile("[\\d:-]+|INVALID")),
            Map.entry("state", Pattern.compile("[A-Z_]+( by \\d+)?\\+?")),
            Map.entry("timelimitraw", Pattern.compile("\\w*")),
            Map.entry("timelimit", Pattern.compile("[\\d:-]*|[A-Za-z_]+")),
            Map.entry("suspended", Pattern.compile("[\\d:-]+")),
            Map.entry("uid", Pattern.compile("\\d*")));

    private final List<String> columns;
    private final String delimiter;
    private final boolean isQuoted;

    /** Columns that the user named may be the wrong ones, so every record is checked against them. */
    private final boolean hasHeading;

    /** Where each column ends, by the dashes under a padded heading. */
    private List<Integer> ends = List.of();

    private SacctTable(List<String> columns, String delimiter, boolean isQuoted, boolean hasHeading) {
        this.columns = columns;
        this.delimiter = delimiter;
        this.isQuoted = isQuoted;
        this.hasHeading = hasHeading;
    }

    static Optional<SacctTable> ofHeading(String line) {
        if (line.length() > LONGEST_HEADING || !line.toLowerCase(Locale.ROOT).contains("jobid")) {
            return Optional.empty();
        }
        // A spreadsheet may have added quotes and spaces.
        String bare = line.replaceAll("[\" ]", "");
        Matcher heading = HEADING.matcher(bare);
        if (heading.matches()) {
            return Optional.of(new SacctTable(
                    split(bare.strip().toLowerCase(Locale.ROOT), heading.group(1)),
                    heading.group(1),
                    line.contains("\""),
                    true));
        }
        return PADDED_HEADING.matcher(line).matches()
                ? Optional.of(new SacctTable(
                        split(line, PADDING).stream().map(SacctFormat::column).toList(), PADDING, false, true))
                : Optional.empty();
    }

    /** The layout under which a line is a record of these columns. */
    static Optional<SacctTable> ofRecord(String line, SacctFormat format) {
        Stream<String> delimiters = Stream.of(
                        format.delimiter().stream(),
                        PUNCTUATION
                                .matcher(line)
                                .results()
                                .limit(MOST_SURPLUS)
                                .map(MatchResult::group)
                                .filter(text -> text.contains("|"))
                                .map(text -> text.replaceAll("(\\|[^|]*)\\|.*", "$1"))
                                .limit(1),
                        Stream.of("|", "\t", ";", ","),
                        PUNCTUATION.matcher(line).results().limit(MOST_SURPLUS).map(MatchResult::group),
                        Stream.of(PADDING))
                .flatMap(each -> each)
                .distinct();
        return delimiters
                .map(delimiter -> {
                    // With -p in place of -P, the delimiter also ends each line.
                    boolean isEnded = line.stripTrailing().endsWith(delimiter)
                            && split(line, delimiter).size() > format.columns().size();
                    List<String> columns = Stream.concat(
                                    format.columns().stream(), Stream.of("").filter(last -> isEnded))
                            .toList();
                    return new SacctTable(columns, delimiter, line.startsWith("\""), false);
                })
                .filter(table -> table.values(table.fields(line)).isPresent())
                .findFirst();
    }

    boolean goesOnWith(String line) {
        return new SacctTable(columns, delimiter, isQuoted, false)
                .values(fields(line))
                .isPresent();
    }

    List<String> columns() {
        return columns;
    }

    boolean isPadded() {
        return delimiter.equals(PADDING);
    }

    boolean hasHeading() {
        return hasHeading;
    }

    /** Takes the widths from a line of dashes, and says whether it is one. */
    boolean takesRule(String line) {
        if (!isPadded() || !RULE.matcher(line.strip()).matches()) {
            return false;
        }
        ends = Pattern.compile("-+")
                .matcher(line)
                .results()
                .map(MatchResult::end)
                .toList();
        return true;
    }

    List<String> fields(String record) {
        if (!isPadded()) {
            return inQuotes(record).orElseGet(() -> split(isQuoted ? record.replace("\"", "") : record, delimiter));
        }
        if (ends.size() == columns.size()
                && record.length() > ends.get(ends.size() - 2)
                && ends.stream().allMatch(end -> end >= record.length() || record.charAt(end) == ' ')) {
            return IntStream.range(0, ends.size())
                    .mapToObj(at ->
                            record.substring(at == 0 ? 0 : ends.get(at - 1), Math.min(record.length(), ends.get(at))))
                    .toList();
        }
        return split(SPACED_VALUE.matcher(record).replaceAll(""), PADDING);
    }

    /** A spreadsheet puts quotes round a cell that holds the delimiter. Slurm never does, so they count only if the cells then fit. */
    private Optional<List<String>> inQuotes(String record) {
        if (delimiter.length() > 1
                || !record.contains(delimiter + '"')
                || split(record, delimiter).size() == columns.size()) {
            return Optional.empty();
        }
        try {
            return CsvReader.builder().fieldSeparator(delimiter.charAt(0)).ofCsvRecord(record).stream()
                    .findFirst()
                    .map(CsvRecord::getFields)
                    .filter(cells -> cells.size() == columns.size());
        } catch (CsvParseException notASpreadsheets) {
            return Optional.empty();
        }
    }

    /** By column, if the fields fit. Of a text that held the delimiter, only the start is given. */
    Optional<Map<String, String>> values(List<String> fields) {
        Map<String, String> values = new HashMap<>();
        int surplus = fields.size() - columns.size();
        return surplus >= 0 && surplus <= MOST_SURPLUS && align(fields, 0, 0, values, new HashSet<>())
                ? Optional.of(values)
                : Optional.empty();
    }

    private static List<String> split(String record, String delimiter) {
        if (delimiter.equals(PADDING)) {
            return List.of(SPACES.split(record.strip(), -1));
        }
        List<String> fields = new ArrayList<>();
        int start = 0;
        for (int end = record.indexOf(delimiter); end >= 0; end = record.indexOf(delimiter, start)) {
            fields.add(record.substring(start, end));
            start = end + delimiter.length();
        }
        fields.add(record.substring(start));
        return fields;
    }

    private boolean align(
            List<String> fields, int field, int column, Map<String, String> values, Set<List<Integer>> failed) {
        if (column == columns.size()) {
            return field == fields.size();
        }
        String name = columns.get(column);
        int spare = fields.size() - field - (columns.size() - column);
        Pattern form = FORMS.get(name);
        if (failed.contains(List.of(field, column))
                || (form != null
                        && (!hasHeading || fields.size() > columns.size())
                        && !form.matcher(fields.get(field).strip()).matches())) {
            return false;
        }
        int items = delimiter.equals(",") ? SacctLists.furtherItems(name, fields.subList(field, field + spare + 1)) : 0;
        for (int taken = items; taken <= (TEXTS.contains(name) ? spare : items); taken++) {
            if (align(fields, field + taken + 1, column + 1, values, failed)) {
                values.put(
                        name,
                        String.join(",", fields.subList(field, field + items + 1))
                                .strip());
                return true;
            }
        }
        failed.add(List.of(field, column));
        return false;
    }
}
