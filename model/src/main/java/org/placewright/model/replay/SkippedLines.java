package org.placewright.model.replay;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.text.Words;

/** The lines of a workload's file that are not replayed, by the reason. */
public final class SkippedLines {
    private static final int MOST_RANGES = 12;

    /** What is no job of its own, such as a step of one, does not count as a skipped job. */
    public record Cause(String why, boolean isJob) {}

    private final String file;
    private final Map<Cause, BitSet> lines = new LinkedHashMap<>();

    public SkippedLines(String file) {
        this.file = file;
    }

    SkippedLines copy() {
        SkippedLines copy = new SkippedLines(file);
        lines.forEach((cause, own) -> copy.lines.put(cause, (BitSet) own.clone()));
        return copy;
    }

    public void job(int line, String why) {
        lines.computeIfAbsent(new Cause(why, true), any -> new BitSet()).set(line);
    }

    public void other(int line, String why) {
        lines.computeIfAbsent(new Cause(why, false), any -> new BitSet()).set(line);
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
        return lines.entrySet().stream()
                .map(cause -> file + ":" + ranges(cause.getValue()) + ": skipped "
                        + Words.count(
                                cause.getValue().cardinality(), cause.getKey().isJob() ? "job" : "record") + ": "
                        + cause.getKey().why())
                .toList();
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
