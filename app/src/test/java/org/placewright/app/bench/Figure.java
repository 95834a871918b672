package org.placewright.app.bench;

import java.util.Locale;
import java.util.stream.DoubleStream;
import org.placewright.model.text.Words;

/** One line of the report: what was measured, the bound that it must keep, and the measurements behind it. */
record Figure(String work, double value, Figure.Bound bound, double target, String from) {
    enum Bound {
        AT_MOST,
        AT_LEAST,
        BELOW,
        NONE
    }

    static Figure atMost(String work, double value, double target, String from) {
        return new Figure(work, value, Bound.AT_MOST, target, from);
    }

    /** Of two times in seconds. */
    static Figure ofTimes(String work, double seconds, double baseline, double target) {
        return atMost(
                work,
                seconds / baseline,
                target,
                Words.decimal(seconds, 3) + " s against " + Words.decimal(baseline, 3) + " s");
    }

    Figure withoutATarget() {
        return new Figure(work, value, Bound.NONE, target, from);
    }

    boolean holds() {
        return switch (bound) {
            case AT_MOST -> value <= target;
            case AT_LEAST -> value >= target;
            case BELOW -> value < target;
            case NONE -> true;
        };
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%-5s %-58s %8.2f  %-13s %s",
                bound == Bound.NONE ? "" : holds() ? "holds" : "MISS",
                work,
                value,
                bound == Bound.NONE ? "no target" : Words.of(bound).replace('-', ' ') + " " + Words.decimal(target, 2),
                from);
    }

    static double quantile(DoubleStream values, double share) {
        double[] sorted = values.sorted().toArray();
        return sorted[(int) Math.ceil(share * sorted.length) - 1];
    }

    static double median(DoubleStream values) {
        return quantile(values, 0.5);
    }
}
