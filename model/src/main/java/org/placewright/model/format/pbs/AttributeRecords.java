package org.placewright.model.format.pbs;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Cancellation;

/** The records that {@code qstat -f} and {@code pbs_rstat -f} print: a heading with an id, then a line for each attribute. */
final class AttributeRecords {
    private final String heading;
    private final Predicate<String> isWanted;
    private final Consumer<ServerState.Entry> listener;
    private final Map<String, Boolean> wanted = new HashMap<>();
    private final StringBuilder value = new StringBuilder();
    private ServerState.@Nullable Entry record;
    private String key = "";

    private AttributeRecords(String heading, Predicate<String> isWanted, Consumer<ServerState.Entry> listener) {
        this.heading = heading;
        this.isWanted = isWanted;
        this.listener = listener;
    }

    /** Hands over each record as it ends, with the wanted attributes alone, so that a long listing is never held twice. */
    static void each(
            SourceFile file, String heading, Predicate<String> isWanted, Consumer<ServerState.Entry> listener) {
        AttributeRecords records = new AttributeRecords(heading, isWanted, listener);
        Iterator<String> lines = file.text().lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            records.add(lines.next(), file, number);
        }
        records.endRecord();
    }

    private void add(String line, SourceFile file, int number) {
        int start = 0;
        while (start < line.length() && line.charAt(start) == ' ') {
            start++;
        }
        int end = endOfKey(line, start);
        if (line.startsWith(heading, start)) {
            endRecord();
            Cancellation.check();
            record = new ServerState.Entry(
                    line.substring(start + heading.length()).strip(), file.place(number));
        } else if (end > start) {
            endValue();
            String name = line.substring(start, end);
            if (wanted.computeIfAbsent(name, isWanted::test)) {
                key = name;
                value.append(line, Math.min(line.length(), end + " = ".length()), line.length());
            }
        } else if (!key.isEmpty()) {
            // qstat folds a long value anywhere, after a tab, which a terminal turns into spaces.
            value.append(line, line.startsWith("\t") ? 1 : start, line.length());
        }
    }

    /** The start again, unless the line is {@code key = value}. */
    private static int endOfKey(String line, int start) {
        int end = start;
        while (end < line.length()
                && (Character.isLetterOrDigit(line.charAt(end)) || "_.-".indexOf(line.charAt(end)) >= 0)) {
            end++;
        }
        return line.startsWith(" =", end) ? end : start;
    }

    /** A user's text may have lines that look like attributes, so the first of a name counts. */
    private void endValue() {
        if (record != null && !key.isEmpty() && record.get(key).isEmpty()) {
            record.set(key, value.toString().strip());
        }
        key = "";
        value.setLength(0);
    }

    private void endRecord() {
        endValue();
        if (record != null) {
            listener.accept(record);
        }
    }
}
