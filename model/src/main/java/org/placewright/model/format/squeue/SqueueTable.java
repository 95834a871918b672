package org.placewright.model.format.squeue;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;

/** The text of {@code squeue}: its usual and long tables, and any format with a heading and a delimiter. */
final class SqueueTable {
    private static final Pattern HEADING = Pattern.compile("(?m)^(?=.*\\bJOBID\\b)(?=.*\\b(?:ST|STATE)\\b)[^=\\n]*$");
    private static final Pattern DELIMITER = Pattern.compile("(?:JOBID|STATE) *([^\\sA-Z]+) *[A-Z]");
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private final SourceFile file;
    private final String heading;
    private final Optional<String> delimiter;
    private final List<String> columns;

    private SqueueTable(SourceFile file, String heading) {
        this.file = file;
        this.heading = heading.strip();
        delimiter = DELIMITER
                .matcher(heading)
                .results()
                .map(found -> found.group(1))
                .findFirst();
        columns = split(heading);
    }

    static boolean isOne(SourceFile file) {
        return file.shows(HEADING);
    }

    /** With a delimiter that no user can foresee, no job's name can pass for a further field or job. */
    static String format(String delimiter) {
        return JobField.ALL.stream()
                .map(JobField::option)
                .filter(option -> !option.isEmpty())
                .map(option -> option + ":" + delimiter)
                .collect(Collectors.joining(","));
    }

    static void read(SourceFile file, Consumer<JobRecord> records) {
        Matcher heading = file.inHead(HEADING);
        if (!heading.find()) {
            throw file.place(0).error("squeue's heading is missing");
        }
        new SqueueTable(file, heading.group()).rows(records);
    }

    private void rows(Consumer<JobRecord> records) {
        List<Optional<JobField>> fields =
                columns.stream().map(JobField::withHeading).toList();
        boolean noMeansExclusive = noMeansExclusive();
        Iterator<String> lines = file.text().lines().iterator();
        int number = 1;
        while (!lines.next().strip().equals(heading)) {
            number++;
        }
        while (lines.hasNext()) {
            String row = lines.next();
            Place place = file.place(++number);
            if (row.isBlank() || row.strip().equals(heading)) {
                continue;
            }
            List<String> cells = delimiter.isPresent() ? split(row) : spaced(row);
            // A job's name may hold line breaks.
            while (delimiter.isPresent() && cells.size() < columns.size() && lines.hasNext()) {
                List<String> more = split(lines.next());
                number++;
                cells.set(cells.size() - 1, cells.get(cells.size() - 1) + " " + more.get(0));
                cells.addAll(more.subList(1, more.size()));
            }
            if (cells.size() != columns.size()) {
                throw place.error(
                        cells.size() < columns.size()
                                ? "this job has fewer fields than the heading; the output seems to be cut short"
                                : "this job has more fields than the heading; choose a delimiter that no name or constraint holds");
            }
            JobRecord record = new JobRecord(place);
            for (int column = cells.size() - 1; column >= 0; column--) {
                if (fields.get(column).isPresent()) {
                    record.set(fields.get(column).get(), cells.get(column));
                }
            }
            if (noMeansExclusive && record.text(JobField.OVER_SUBSCRIBE).equals("NO")) {
                record.set(JobField.EXCLUSIVE, "NODE");
            }
            records.accept(record);
        }
    }

    /** Whether this Slurm is older than 26.05, which has the column EXCLUSIVE and never says OK. */
    private boolean noMeansExclusive() {
        int at = columns.indexOf("OVER_SUBSCRIBE");
        return at >= 0
                && !columns.contains("EXCLUSIVE")
                && ((at + 2 < columns.size() && columns.get(at + 1).isEmpty())
                        || file.text()
                                .lines()
                                .map(this::split)
                                .anyMatch(cells ->
                                        cells.size() > at && cells.get(at).equals("OK")));
    }

    private List<String> split(String line) {
        if (delimiter.isEmpty()) {
            return new ArrayList<>(List.of(SPACES.split(line.strip(), -1)));
        }
        List<String> cells = new ArrayList<>(JobField.ALL.size());
        int start = 0;
        for (int end = line.indexOf(delimiter.get()); end >= 0; end = line.indexOf(delimiter.get(), start)) {
            cells.add(line.substring(start, end).strip());
            start = end + delimiter.get().length();
        }
        cells.add(line.substring(start).strip());
        return cells;
    }

    /** In a table only the name, and the reason in brackets at the end, can hold spaces. */
    private List<String> spaced(String row) {
        int reason = row.stripTrailing().endsWith(")")
                ? row.indexOf(" (", Math.max(0, row.lastIndexOf(':', row.lastIndexOf(" ("))))
                : -1;
        List<String> cells = split(reason < 0 ? row : row.substring(0, reason));
        if (reason >= 0) {
            cells.add(row.substring(reason).strip());
        }
        int name = columns.indexOf("NAME");
        if (name >= 0 && cells.size() > columns.size()) {
            List<String> words = cells.subList(name, name + 1 + cells.size() - columns.size());
            String joined = String.join(" ", words);
            words.clear();
            words.add(joined);
        }
        return cells;
    }
}
