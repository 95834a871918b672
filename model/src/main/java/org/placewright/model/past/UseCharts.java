package org.placewright.model.past;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.placewright.model.past.UsePeriod.Measure;
import org.placewright.model.picture.Plot;
import org.placewright.model.text.FigureUnit;

/** Charts of the real cluster's use. A step is the mean of the readings in it, and a gap if there is none. */
public final class UseCharts {

    /** How far a chart looks back, in steps of so many seconds. */
    public enum Span {
        HOUR(60, 60, "HH:mm"),
        DAY(144, 600, "HH:mm"),
        WEEK(168, 3600, "EEE d"),
        MONTH(120, 21_600, "MMM d"),
        YEAR(122, 259_200, "uuuu-MM");

        private final int steps;
        private final long stepSeconds;
        private final String labels;

        Span(int steps, long stepSeconds, String labels) {
            this.labels = labels;
            this.steps = steps;
            this.stepSeconds = stepSeconds;
        }

        /** Steps begin at round times, so that a chart does not shimmer as time passes. */
        public long start(long now) {
            return (now / stepSeconds + 1 - steps) * stepSeconds;
        }
    }

    private final List<UsePeriod> periods;
    private final Span span;
    private final long start;
    private final long now;

    private UseCharts(List<UsePeriod> periods, Span span, long now) {
        this.periods = periods;
        this.span = span;
        this.now = now;
        start = span.start(now);
    }

    public static List<Plot> of(List<UsePeriod> periods, Span span, long now) {
        return new UseCharts(periods, span, now).plots();
    }

    private List<Plot> plots() {
        List<Plot> plots = new ArrayList<>();
        plots.add(plot(
                "Cores used", FigureUnit.SHARE, period -> period.get(Measure.CORES_USED) / period.get(Measure.CORES)));
        if (periods.stream().anyMatch(period -> period.get(Measure.GPUS) > 0)) {
            plots.add(plot(
                    "GPUs used", FigureUnit.SHARE, period -> period.get(Measure.GPUS_USED) / period.get(Measure.GPUS)));
        }
        plots.add(plot("Jobs running", FigureUnit.COUNT, period -> period.get(Measure.RUNNING)));
        plots.add(plot("Jobs waiting", FigureUnit.COUNT, period -> period.get(Measure.WAITING)));
        plots.add(plot("Nodes out of use", FigureUnit.COUNT, period -> period.get(Measure.NODES_OUT)));
        return plots;
    }

    private Plot plot(String title, FigureUnit unit, ToDoubleFunction<UsePeriod> figure) {
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern(span.labels, Locale.ENGLISH).withZone(ZoneId.systemDefault());
        return new Plot(
                title,
                Plot.Style.LINES,
                unit,
                IntStream.range(0, span.steps)
                        .mapToObj(step -> format.format(Instant.ofEpochSecond(start + step * span.stepSeconds)))
                        .toList(),
                List.of(series(title, figure)));
    }

    private Plot.Series series(String name, ToDoubleFunction<UsePeriod> figure) {
        double[] sums = new double[span.steps];
        double[] weights = new double[span.steps];
        for (UsePeriod period : periods) {
            double value = figure.applyAsDouble(period);
            long end = Math.min(now + 1, period.starts() + period.weight());
            for (long time = Math.max(start, period.starts()); time < end && Double.isFinite(value); ) {
                int step = (int) ((time - start) / span.stepSeconds);
                long until = Math.min(end, start + (step + 1) * span.stepSeconds);
                sums[step] += value * (double) (until - time);
                weights[step] += (double) (until - time);
                time = until;
            }
        }
        return new Plot.Series(
                name,
                IntStream.range(0, span.steps)
                        .mapToDouble(step -> sums[step] / weights[step])
                        .toArray());
    }
}
