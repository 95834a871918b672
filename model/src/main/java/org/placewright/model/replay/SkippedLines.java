package org.placewright.model.replay;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.text.Words;

/** The lines of a workload's file that are not replayed, by the reason. */
public final class SkippedLines {
    private static final int MOST_RANGES = 12;

    /** What is no job of its own, such as a step of one, does not count as a skipped job. */
    public record Cause(String why, boolean isJob) {}

    /** A reason may quote a value, and each reason's lines take memory in proportion to the file. */
    private static final int MOST_CAUSES = 40;

    private final String file;
    private final BitSet outside = new BitSet();
    private final List<String> remarks = new ArrayList<>();
    private final Map<Cause, BitSet> lines = new LinkedHashMap<>();

    public SkippedLines(String file) {
        this.file = file;
    }

    /** Of the same file, with nothing skipped. */
    public SkippedLines withoutLines() {
        return new SkippedLines(file);
    }

    SkippedLines copy() {
        SkippedLines copy = new SkippedLines(file);
        lines.forEach((cause, own) -> copy.lines.put(cause, (BitSet) own.clone()));
        copy.outside.or(outside);
        copy.remarks.addAll(remarks);
        return copy;
    }

    public void job(int line, String why) {
        Cause cause = new Cause(why, true);
        lines.computeIfAbsent(
                        lines.size() < MOST_CAUSES || lines.containsKey(cause)
                                ? cause
                                : new Cause("for other reasons like these", true),
                        any -> new BitSet())
                .set(line);
    }

    public void other(int line, String why) {
        lines.computeIfAbsent(new Cause(why, false), any -> new BitSet()).set(line);
    }

    /** A line of the file that is not the log's, such as one of a banner. */
    public void outside(int line) {
        outside.set(line);
    }

    /** A message that is shown with the others. */
    public void remark(String message) {
        if (remarks.size() < MOST_CAUSES) {
            remarks.add(message);
        }
    }

    /** The reason that most lines have, as a message gives it. */
    public Optional<String> commonest() {
        return lines.entrySet().stream()
                .max(Comparator.comparing((Map.Entry<Cause, BitSet> cause) ->
                                cause.getKey().isJob())
                        .thenComparing(cause -> cause.getValue().cardinality()))
                .map(this::message);
    }

    public int jobs() {
        return lines.entrySet().stream()
                .filter(cause -> cause.getKey().isJob())
                .mapToInt(cause -> cause.getValue().cardinality())
                .sum();
    }

    /** Callers must not change the sets. */
    public Map<Cause, BitSet> lines() {
        return Collections.unmodifiableMap(lines);
    }

    /** One for each reason, with its first few lines. */
    public List<String> messages() {
        Stream<String> others = outside.isEmpty()
                ? Stream.empty()
                : Stream.of(file + ":" + ranges(outside) + ": left out " + Words.count(outside.cardinality(), "line")
                        + " of text outside the log");
        return Stream.of(remarks.stream(), others, lines.entrySet().stream().map(this::message))
                .flatMap(messages -> messages)
                .toList();
    }

    private String message(Map.Entry<Cause, BitSet> cause) {
        return file + ":" + ranges(cause.getValue()) + ": skipped "
                + Words.count(cause.getValue().cardinality(), cause.getKey().isJob() ? "job" : "record") + ": "
                + cause.getKey().why();
    }

    private static String ranges(BitSet set) {
        List<String> ranges = new ArrayList<>();
        int first = set.nextSetBit(0);
        for (; first >= 0 && ranges.size() < MOST_RANGES; first = set.nextSetBit(set.nextClearBit(first))) {
            int last = set.nextClearBit(first) - 1;
            ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
        }
        return String.join(",", ranges) + (first < 0 ? "" : ",...");
    }
}
