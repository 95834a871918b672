package org.placewright.model.picture;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.DoubleToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.placewright.model.layout.Rect;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.Durations;
import org.placewright.model.text.TimeBase;

/**
 * Nodes against time. What has happened is solid, what running jobs may still take is pale, and what is only planned is hatched.
 * Where nodes outnumber pixels, each line of pixels shows one of them.
 *
 * @param plannedUntil where the forecast stops, if its work was cut short
 */
public record JobTimeline(
        NodeTable table,
        int[] rows,
        List<TimelineBars.Bar> bars,
        TimeBase timeBase,
        long from,
        long now,
        long to,
        long plannedUntil) {
    private static final double TEXT = 10.5;
    private static final double KEY = 24;
    private static final double AXIS = 22;
    private static final double NAMES = 84;
    private static final double HATCH = 7;
    private static final List<Long> STEPS = LongStream.of(
                    1, 5, 15, 30, 60, 120, 240, 360, 720, 1440, 2880, 10_080, 43_200, 525_600)
            .mapToObj(minutes -> 60 * minutes)
            .toList();

    private static Rect inner(Rect area) {
        return new Rect(
                area.x() + NAMES,
                area.y() + KEY,
                Math.max(1, area.width() - NAMES - 12),
                Math.max(1, area.height() - KEY - AXIS));
    }

    private double x(Rect inner, long time) {
        return inner.x()
                + inner.width()
                        * (double) (Math.max(from, Math.min(to, time)) - from)
                        / (double) Math.max(1, to - from);
    }

    private Rect place(Rect inner, TimelineBars.Bar bar) {
        double height = inner.height() / Math.max(1, rows.length);
        return Rect.spanning(
                x(inner, bar.from()),
                inner.y() + bar.top() * height,
                x(inner, bar.to()),
                inner.y() + bar.bottom() * height);
    }

    /** While any jobs are selected, the others are dimmed. */
    public void paint(Surface surface, Rect area, Palette palette, Set<Long> selected) {
        Rect inner = inner(area);
        double present = x(inner, now);
        surface.fill(inner, 0, palette.frame());
        surface.fill(new Rect(present, inner.y(), inner.right() - present, inner.height()), 0, palette.box());
        axis(surface, inner, palette);
        for (TimelineBars.Bar bar : bars) {
            Rect place = place(inner, bar);
            boolean isSelected = selected.contains(bar.job());
            if (bar.to() > from
                    && (bar.job() == 0 || isSelected || Math.round(place.y()) != Math.round(place.bottom()))) {
                int own = Palette.SERIES.get(Math.floorMod(bar.job() - 1, Palette.SERIES.size()));
                int fill = bar(
                        surface,
                        place,
                        bar.kind(),
                        selected.isEmpty() || isSelected ? own : palette.dimmed(own),
                        palette);
                if (place.height() >= TEXT + 3) {
                    label(surface, place, bar.label().replaceFirst(" \u00b7 $", ""), fill);
                }
            }
        }
        if (plannedUntil < to) {
            double end = x(inner, plannedUntil);
            surface.line(end, inner.y(), end, inner.bottom(), 1, palette.mutedText());
            label(surface, new Rect(end, inner.y(), inner.right() - end, 20), "The forecast stops here", palette.box());
        }
        surface.line(present, inner.y() - 3, present, inner.bottom() + 3, 2, palette.text());
        names(surface, area, palette);
        key(surface, inner, palette);
    }

    /** Returns the colour that its label stands on. */
    private static int bar(Surface surface, Rect place, TimelineBars.Kind kind, int own, Palette palette) {
        int colour = kind == TimelineBars.Kind.RESERVED
                ? palette.line()
                : kind == TimelineBars.Kind.OUT_OF_USE ? Palette.DOWN : own;
        int fill = Palette.mix(
                colour,
                palette.box(),
                switch (kind) {
                    case RAN -> 0;
                    case TO_LIMIT -> 0.5;
                    case RESERVED -> 0.35;
                    case OUT_OF_USE -> 0.8;
                    case PLANNED -> 0.86;
                });
        double height = place.height() > 4 ? place.height() - 1 : place.height();
        double width = place.width() > 4 && kind != TimelineBars.Kind.RAN ? place.width() - 1 : place.width();
        surface.fillSmall(place.x(), place.y(), width, height, fill);
        if (kind == TimelineBars.Kind.PLANNED) {
            int lines = Palette.mix(colour, palette.box(), 0.45);
            // The lines lie on one grid, so that those of thin bars join up.
            for (double start = place.x() - (place.x() + place.y()) % HATCH;
                    start < place.x() + width + height;
                    start += HATCH) {
                double first = Math.max(0, start - place.x() - width);
                double last = Math.min(height, start - place.x());
                if (last > first) {
                    surface.line(start - first, place.y() + first, start - last, place.y() + last, 0.8, lines);
                }
            }
            if (height > 4) {
                // A strong edge would make a thin bar look solid.
                surface.outline(
                        new Rect(place.x(), place.y(), width, height),
                        0,
                        1,
                        height > 12 ? colour : Palette.mix(colour, palette.box(), 0.7));
            }
        } else if (kind == TimelineBars.Kind.OUT_OF_USE) {
            surface.line(place.x(), place.centreY(), place.right(), place.centreY(), 1, colour);
        }
        return fill;
    }

    private static void label(Surface surface, Rect place, String label, int fill) {
        String text = Labels.wholeOrNone(label, place.width() - 8, TEXT);
        double middle = place.y() + Math.min(place.height() - 1, 20) / 2;
        if (!text.isEmpty()) {
            surface.fill(new Rect(place.x() + 2, middle - TEXT / 2, Labels.width(text, TEXT) + 2, TEXT), 0, fill);
            surface.text(text, place.x() + 4, middle, TEXT, Surface.Align.LEFT, Palette.foregroundOn(fill));
        }
    }

    /** Marks stand at round distances from now, which is what a reader of a forecast counts in. */
    private void axis(Surface surface, Rect inner, Palette palette) {
        long step = STEPS.stream()
                .filter(round -> (double) round * inner.width() / (double) Math.max(1, to - from) >= 110)
                .findFirst()
                .orElse(Math.max(1, to - from));
        for (long time = now - (now - from) / step * step; time <= to; time += step) {
            String text = time == now ? "now" : (time < now ? "\u2212" : "+") + Durations.format(Math.abs(time - now));
            String[] dateAndTime = timeBase.brief(time).split(" ", -1);
            text += dateAndTime.length == 2
                    ? " \u00b7 " + (step < 86_400 ? dateAndTime[1] : dateAndTime[0].substring(5))
                    : "";
            double x = x(inner, time);
            surface.line(x, inner.y(), x, inner.bottom() + 3, 1, palette.frameEdge());
            surface.text(
                    text,
                    Math.min(x, inner.right() - Labels.width(text, TEXT) / 2),
                    inner.bottom() + AXIS / 2 + 1,
                    TEXT,
                    Surface.Align.CENTRE,
                    time == now ? palette.text() : palette.mutedText());
        }
    }

    private void names(Surface surface, Rect area, Palette palette) {
        Rect inner = inner(area);
        double height = inner.height() / Math.max(1, rows.length);
        int every = (int) Math.ceil((TEXT + 5) / height);
        List<Integer> named = IntStream.iterate(0, row -> row < rows.length, row -> row + every)
                .boxed()
                .toList();
        ShortNames names =
                new ShortNames(named.stream().map(row -> table.get(rows[row]).name()));
        for (int row : named) {
            String name = names.fitted(table.get(rows[row]).name(), NAMES - 12);
            surface.text(
                    name,
                    area.x() + 8,
                    inner.y() + (row + 0.5) * height,
                    Labels.sizeFor(name, NAMES - 12, TEXT),
                    Surface.Align.LEFT,
                    palette.mutedText());
        }
    }

    private static void key(Surface surface, Rect inner, Palette palette) {
        double x = inner.x();
        for (TimelineBars.Kind kind : List.of(
                TimelineBars.Kind.RAN,
                TimelineBars.Kind.TO_LIMIT,
                TimelineBars.Kind.PLANNED,
                TimelineBars.Kind.RESERVED,
                TimelineBars.Kind.OUT_OF_USE)) {
            String text = switch (kind) {
                case RAN -> "has run";
                case TO_LIMIT -> "until its limit";
                case PLANNED -> "forecast";
                case RESERVED -> "reserved";
                case OUT_OF_USE -> "out of use";
            };
            bar(surface, new Rect(x, inner.y() - KEY + 5, 22, 13), kind, Palette.SERIES.get(0), palette);
            surface.text(text, x + 27, inner.y() - KEY + 11, TEXT, Surface.Align.LEFT, palette.mutedText());
            x += 36 + Labels.width(text, TEXT);
        }
    }

    /** The topmost at a point. */
    public Optional<TimelineBars.Bar> barAt(Rect area, double x, double y) {
        Rect inner = inner(area);
        return bars.stream()
                .filter(bar -> place(inner, bar).grown(0.5).contains(x, y))
                .reduce((under, over) -> over);
    }

    /** The nodes of the rows between two heights. */
    public NodeSet nodesBetween(Rect area, double one, double other) {
        Rect inner = inner(area);
        DoubleToIntFunction row = y -> (int) Math.floor((y - inner.y()) / inner.height() * rows.length);
        return NodeSet.of(IntStream.rangeClosed(
                        Math.max(0, row.applyAsInt(Math.min(one, other))),
                        Math.min(rows.length - 1, row.applyAsInt(Math.max(one, other))))
                .map(at -> rows[at]));
    }

    /** The job before or after one, from the top down and then from left to right; with none, the first. */
    public OptionalLong jobBeside(long job, int direction) {
        List<Long> jobs = bars.stream()
                .filter(bar -> bar.job() != 0 && bar.to() > from)
                .sorted(Comparator.comparingDouble(TimelineBars.Bar::top).thenComparingLong(TimelineBars.Bar::from))
                .map(TimelineBars.Bar::job)
                .distinct()
                .toList();
        return jobs.isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(
                        jobs.get(jobs.contains(job) ? Math.floorMod(jobs.indexOf(job) + direction, jobs.size()) : 0));
    }
}
