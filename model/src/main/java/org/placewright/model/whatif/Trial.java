package org.placewright.model.whatif;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.status.Activity;
import org.placewright.model.text.Durations;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/**
 * What came of one variant.
 *
 * @param figures for all the jobs, each queue and each size
 * @param accuracy how far the waits are from the real ones, where the log has those
 */
public record Trial(
        String name,
        String routing,
        Map<Trial.Group, Map<Figure, Double>> figures,
        Activity activity,
        Optional<Trial.Accuracy> accuracy,
        SkippedLines skips,
        List<String> notes) {
    public enum Kind {
        ALL,
        QUEUE,
        SIZE
    }

    /** A size group holds the jobs with more than half of {@code cores} and at most {@code cores}. */
    public record Group(Kind kind, String name, int cores) {
        public static final Group ALL = new Group(Kind.ALL, "all", 0);
        static final Comparator<Group> ORDER = Comparator.comparing(Group::kind)
                .thenComparingInt(Group::cores)
                .thenComparing(Group::name, NaturalOrder.NAMES);
    }

    /** The errors are those of each job's start, early or late. */
    public record Accuracy(
            long jobs, double realMeanWait, double replayedMeanWait, double medianError, double meanError) {
        @Override
        public String toString() {
            return "over " + Words.count(jobs, "job") + ", the real mean wait was " + Durations.rough(realMeanWait)
                    + " and the replayed one is " + Durations.rough(replayedMeanWait) + "; a start is off by "
                    + Durations.rough(medianError) + " at the median and " + Durations.rough(meanError) + " on average";
        }
    }

    /** NaN where the variant ran no job of the group. */
    public double value(Group group, Figure figure) {
        return figures.getOrDefault(group, Map.of()).getOrDefault(figure, Double.NaN);
    }

    public String text(Group group, Figure figure) {
        return Double.isNaN(value(group, figure)) ? "" : figure.unit().format(value(group, figure));
    }
}
