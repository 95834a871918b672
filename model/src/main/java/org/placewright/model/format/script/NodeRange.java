package org.placewright.model.format.script;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.placewright.model.format.slurm.SlurmValues;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * What sbatch's {@code --nodes} takes: {@code 4}, {@code 2-8}, {@code 2-8:2} or {@code 1,2,4}.
 *
 * @param only the numbers that will do, rising; empty if all between the least and the most will
 */
record NodeRange(int least, int most, List<Integer> only) {
    /** Slurm's own limit on a list of sizes. */
    private static final int MOST_LISTED = 16_383;

    static NodeRange parse(String text) {
        if (!text.contains(",") && !text.contains(":")) {
            return plain(text);
        }
        NavigableSet<Integer> sizes = new TreeSet<>();
        for (String item : text.split(",", -1)) {
            String[] parts = item.split(":", 2);
            NodeRange range = plain(parts[0]);
            int step = parts.length == 1 ? 1 : Words.integer(parts[1], 1, MOST_LISTED);
            if (range.most > MOST_LISTED) {
                throw new Refusal("a list of sizes goes up to " + Words.count(MOST_LISTED, "node"));
            }
            // Slurm leaves out the end of a range with a step.
            int last = parts.length == 2 && range.most > range.least ? range.most - 1 : range.most;
            IntStream.iterate(range.least, size -> size <= last, size -> size + step)
                    .forEach(sizes::add);
        }
        return new NodeRange(sizes.first(), sizes.last(), List.copyOf(sizes));
    }

    private static NodeRange plain(String text) {
        String[] ends = text.split("-", 2);
        NodeRange range =
                new NodeRange(SlurmValues.nodeCount(ends[0]), SlurmValues.nodeCount(ends[ends.length - 1]), List.of());
        if (range.least < 1 || range.most < range.least) {
            throw new Refusal(Words.quote(text) + " is not a number of nodes such as 4, 2-8 or 1,2,4");
        }
        return range;
    }
}
