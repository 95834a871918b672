package org.placewright.model.picture;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.model.layout.Rect;
import org.placewright.model.status.Activity;
import org.placewright.model.text.Durations;
import org.placewright.model.text.FigureUnit;
import org.placewright.model.whatif.Comparison;
import org.placewright.model.whatif.Figure;
import org.placewright.model.whatif.Trial;
import org.placewright.model.wiring.Point;

/** A small chart of some series over the same labelled steps. A value of NaN is a gap. */
public record Plot(String title, Plot.Style style, FigureUnit unit, List<String> labels, List<Plot.Series> series) {
    private static final double TEXT = 11;
    private static final double LINE = 17;
    private static final List<Double> ROUND_TIMES =
            List.of(1.0, 5.0, 15.0, 30.0, 60.0, 300.0, 900.0, 1800.0, 3600.0, 7200.0, 21_600.0, 43_200.0, 86_400.0);

    public enum Style {
        LINES,
        BARS
    }

    public record Series(String name, double[] values) {}

    /** Of each of the four figures over time, with a series for each name. */
    public static List<Plot> overTime(Map<String, Activity> activities, LongFunction<String> clock) {
        List<String> labels = LongStream.of(
                        activities.values().iterator().next().times())
                .mapToObj(clock)
                .toList();
        Function<Function<Activity, double[]>, List<Series>> each = figure -> activities.entrySet().stream()
                .map(one -> new Series(one.getKey(), figure.apply(one.getValue())))
                .toList();
        return List.of(
                new Plot("Utilisation", Style.LINES, FigureUnit.SHARE, labels, each.apply(Activity::utilisation)),
                new Plot("Jobs waiting", Style.LINES, FigureUnit.COUNT, labels, each.apply(Activity::queueDepth)),
                new Plot(
                        "Mean wait at start",
                        Style.LINES,
                        FigureUnit.SECONDS,
                        labels,
                        each.apply(Activity::meanWaitSeconds)),
                new Plot("Mean hops at start", Style.LINES, FigureUnit.PLAIN, labels, each.apply(Activity::meanHops)));
    }

    public static List<Plot> of(Comparison comparison) {
        List<Trial.Group> sizes = comparison.groups(Trial.Kind.SIZE);
        Map<String, Activity> activities = new LinkedHashMap<>();
        comparison.trials().forEach(trial -> activities.put(trial.name(), trial.activity()));
        long[] times = comparison.trials().get(0).activity().times();
        long origin = 2 * times[0] - times[1];
        return Stream.concat(
                        Stream.of(Figure.HOPS, Figure.SHARED_LINKS, Figure.WAIT, Figure.SLOWDOWN)
                                .map(figure -> new Plot(
                                        figure.label() + ", by cores up to",
                                        Style.BARS,
                                        figure.unit(),
                                        sizes.stream().map(Trial.Group::name).toList(),
                                        comparison.trials().stream()
                                                .map(trial -> new Series(
                                                        trial.name(),
                                                        sizes.stream()
                                                                .mapToDouble(size -> trial.value(size, figure))
                                                                .toArray()))
                                                .toList())),
                        overTime(activities, time -> Durations.rough((double) (time - origin))).stream())
                .toList();
    }

    public void paint(Surface surface, Rect area, Palette palette) {
        surface.text(title, area.x() + 4, area.y() + LINE / 2 + 1, TEXT + 1, Surface.Align.LEFT, palette.text());
        double top = legend(surface, area, palette) + 8;
        double highest = highest();
        double height = area.bottom() - LINE - top;
        double step = step(height > 120 ? 5 : 2);
        int steps = Math.max(1, (int) Math.ceil(highest / step - 1e-6));
        double margin = 12
                + IntStream.rangeClosed(0, steps)
                        .mapToDouble(i -> Labels.width(unit.format(i * step), TEXT))
                        .max()
                        .orElse(0);
        Rect inner = new Rect(area.x() + margin, top, area.width() - margin - 10, Math.max(1, height));
        for (int i = 0; i <= steps; i++) {
            double y = inner.bottom() - inner.height() * i / steps;
            String text = unit.format(i * step);
            surface.line(inner.x(), y, inner.right(), y, 1, i == 0 ? palette.line() : palette.frameEdge());
            surface.text(
                    text, inner.x() - 8 - Labels.width(text, TEXT), y, TEXT, Surface.Align.LEFT, palette.mutedText());
        }
        stepLabels(surface, inner, palette);
        for (int at = 0; at < series.size(); at++) {
            draw(surface, inner, at, steps * step, colour(at, palette));
        }
    }

    /** Returns where it ends. One series needs none. */
    private double legend(Surface surface, Rect area, Palette palette) {
        double x = area.right();
        double y = area.y() + LINE / 2;
        for (int at = 0; at < series.size() && series.size() > 1; at++) {
            String name = Labels.truncateEnd(series.get(at).name(), area.width() - 30, TEXT);
            double width = 26 + Labels.width(name, TEXT);
            if (x + width > area.right()) {
                x = area.x() + 4;
                y += LINE;
            }
            surface.fill(new Rect(x, y - 5, 10, 10), 2, colour(at, palette));
            surface.text(name, x + 14, y, TEXT, Surface.Align.LEFT, palette.mutedText());
            x += width;
        }
        return y + LINE / 2;
    }

    private int colour(int at, Palette palette) {
        return series.size() == 1 ? palette.accent() : Palette.SERIES.get(at % Palette.SERIES.size());
    }

    public double highest() {
        return series.stream()
                .flatMapToDouble(one -> DoubleStream.of(one.values()))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    /** A round step that reaches the highest value within so many. */
    public double step(int most) {
        double least = (highest() == 0 ? 1 : highest()) / most * (1 - 1e-6);
        double scale = unit == FigureUnit.SECONDS ? 86_400 : 1;
        double decade = Math.pow(10, Math.floor(Math.log10(least / scale))) * scale;
        return Stream.concat(
                        ROUND_TIMES.stream().filter(any -> unit == FigureUnit.SECONDS),
                        Stream.of(decade, 2 * decade, 5 * decade, 10 * decade))
                .filter(round -> round >= least)
                .findFirst()
                .orElse(least);
    }

    /** From the last one back, as many as fit. */
    private void stepLabels(Surface surface, Rect inner, Palette palette) {
        double widest = 8
                + labels.stream()
                                .mapToDouble(label -> Labels.width(label, TEXT))
                                .max()
                                .orElse(0)
                        * (style == Style.LINES ? 1.6 : 1);
        int every = (int) Math.max(1, Math.ceil(widest * labels.size() / inner.width()));
        for (int at = labels.size() - 1; at >= 0; at -= every) {
            double half = Labels.width(labels.get(at), TEXT) / 2;
            double x = Math.min(inner.right() + 8 - half, x(inner, at));
            if (x - half > inner.x() - 12) {
                surface.text(
                        labels.get(at),
                        x,
                        inner.bottom() + LINE / 2 + 1,
                        TEXT,
                        Surface.Align.CENTRE,
                        palette.mutedText());
            }
        }
    }

    private double x(Rect inner, int at) {
        return inner.x() + inner.width() * (at + 0.5) / labels.size();
    }

    private void draw(Surface surface, Rect inner, int index, double full, int colour) {
        double[] values = series.get(index).values();
        double barWidth = Math.min(28, 0.8 * inner.width() / labels.size() / series.size());
        Point last = null;
        for (int at = 0; at < values.length; at++) {
            if (Double.isFinite(values[at])) {
                Point here = new Point(x(inner, at), inner.bottom() - inner.height() * values[at] / full);
                if (style == Style.BARS) {
                    surface.fill(
                            new Rect(
                                    here.x() + barWidth * (index - series.size() / 2.0),
                                    here.y(),
                                    Math.max(1, barWidth - 1),
                                    inner.bottom() - here.y()),
                            0,
                            colour);
                } else if (last == null) {
                    surface.fill(new Rect(here.x() - 1.5, here.y() - 1.5, 3, 3), 0, colour);
                } else {
                    // The first is wider, so that it still shows where another runs over it.
                    surface.line(
                            last.x(), last.y(), here.x(), here.y(), index == 0 && series.size() > 1 ? 3 : 1.5, colour);
                }
                last = here;
            }
        }
    }
}
