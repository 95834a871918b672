package org.placewright.model.format.workload;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.text.InputError;
import org.placewright.model.format.text.Place;
import org.placewright.model.format.text.SourceFile;
import org.placewright.model.scheduler.Trace;

/** Reads a trace in the Standard Workload Format, line by line. */
public final class SwfReader {
    private static final List<String> FIELDS = List.of(
            "job number",
            "submit time",
            "wait time",
            "run time",
            "allocated processors",
            "CPU time",
            "memory",
            "requested processors",
            "requested time");
    private static final double LARGEST = 1e12;

    private final List<Trace.Entry> entries = new ArrayList<>();
    private int unusable;

    private SwfReader() {}

    public static Trace read(Path path) {
        SwfReader reader = new SwfReader();
        SourceFile.eachLine(path, reader::readLine);
        if (reader.entries.isEmpty() && reader.unusable == 0) {
            throw new Place(path.toString(), 0).error("the trace holds no jobs");
        }
        return new Trace(reader.entries, reader.unusable);
    }

    private void readLine(String line, Place place) {
        StringTokenizer words = new StringTokenizer(line);
        String first = words.hasMoreTokens() ? words.nextToken() : ";";
        if (first.startsWith(";") || first.startsWith("#")) {
            return;
        }
        long[] field = new long[FIELDS.size()];
        for (int i = 0; i < field.length; i++) {
            if (i > 0 && !words.hasMoreTokens()) {
                throw place.error("a job's line has 18 fields, but this one ends before its " + FIELDS.get(i));
            }
            field[i] = number(i == 0 ? first : words.nextToken(), i, place);
        }
        long cores = field[7] > 0 ? field[7] : field[4];
        if (cores <= 0 || cores > Integer.MAX_VALUE || field[3] <= 0 || field[1] < 0) {
            unusable++;
        } else {
            entries.add(new Trace.Entry(field[0], field[1], (int) cores, field[8] > 0 ? field[8] : field[3], field[3]));
        }
    }

    /** Fractions of a second round up, so that a very short job is still a job. */
    private static long number(String word, int field, Place place) {
        try {
            double value = word.indexOf('.') < 0 && word.indexOf('e') < 0
                    ? (double) Long.parseLong(word)
                    : new BigDecimal(word).doubleValue();
            if (Math.abs(value) > LARGEST) {
                throw place.error("the " + FIELDS.get(field) + " " + Words.quote(word) + " is too large");
            }
            return (long) Math.ceil(value);
        } catch (NumberFormatException e) {
            throw new InputError(
                    place,
                    "the " + FIELDS.get(field) + " " + Words.quote(word)
                            + " is not a number; a trace has 18 numbers a line, and comments start with ';'",
                    e);
        }
    }
}
