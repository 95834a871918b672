package org.placewright.model.past;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What the real cluster had in use, as the mean over a period with readings.
 *
 * @param figures those that are known
 */
public record UsePeriod(long starts, long ends, Map<UsePeriod.Measure, Double> figures) {

    /** In the order of the table's columns. */
    public enum Measure {
        NODES_OUT,
        CORES,
        CORES_USED,
        GPUS,
        GPUS_USED,
        RUNNING,
        WAITING
    }

    /** NaN if it is not known. */
    public double get(Measure measure) {
        return figures.getOrDefault(measure, Double.NaN);
    }

    /** A single reading counts as a second. */
    long weight() {
        return Math.max(1, ends - starts);
    }

    /** Joins the periods that begin in the same hour, except across a gap or where they know different figures. They must be in order. */
    public static List<List<UsePeriod>> byHour(List<UsePeriod> periods) {
        List<List<UsePeriod>> groups = new ArrayList<>();
        UsePeriod last = null;
        for (UsePeriod period : periods) {
            if (last == null
                    || last.ends != period.starts
                    || last.starts / 3600 != period.starts / 3600
                    || !last.figures.keySet().equals(period.figures.keySet())) {
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).add(period);
            last = period;
        }
        return groups;
    }

    /** Of one group of {@link #byHour}. */
    public static UsePeriod meanOf(List<UsePeriod> group) {
        double weights = group.stream().mapToDouble(UsePeriod::weight).sum();
        return new UsePeriod(
                group.get(0).starts,
                group.get(group.size() - 1).ends,
                group.get(0).figures.keySet().stream()
                        .collect(Collectors.toMap(
                                measure -> measure,
                                measure -> group.stream()
                                                .mapToDouble(period -> period.get(measure) * (double) period.weight())
                                                .sum()
                                        / weights)));
    }
}
