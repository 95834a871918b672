package org.placewright.model.layout;

import java.util.stream.IntStream;
import org.placewright.model.wiring.Point;

/**
 * The links between two switches.
 *
 * @param alwaysDrawn whether it is always drawn, and not only when one of its switches is picked
 * @param bend how far its middle stands off the straight line, so that it clears the switches between
 */
public record Edge(Box from, Box to, int cables, boolean alwaysDrawn, double bend) {
    /** A quadratic curve from the rim of one switch to the rim of the other. */
    public record Curve(Point start, Point control, Point end) {
        public Point at(double t) {
            double s = 1 - t;
            return new Point(
                    s * s * start.x() + 2 * s * t * control.x() + t * t * end.x(),
                    s * s * start.y() + 2 * s * t * control.y() + t * t * end.y());
        }

        double distanceTo(double x, double y) {
            int steps = 16;
            return IntStream.range(0, steps)
                    .mapToDouble(i -> distance(x, y, at((double) i / steps), at((i + 1.0) / steps)))
                    .min()
                    .orElseThrow();
        }

        private static double distance(double x, double y, Point a, Point b) {
            double dx = b.x() - a.x();
            double dy = b.y() - a.y();
            double t =
                    Math.max(0, Math.min(1, ((x - a.x()) * dx + (y - a.y()) * dy) / Math.max(1e-9, dx * dx + dy * dy)));
            return Math.hypot(a.x() + t * dx - x, a.y() + t * dy - y);
        }
    }

    public Curve curve() {
        Rect a = from.bounds();
        Rect b = to.bounds();
        if (bend == 0 && (isLeafBelow(from, to) || isLeafBelow(to, from))) {
            Point start = new Point(a.centreX(), a.y() < b.y() ? a.bottom() : a.y());
            Point end = new Point(b.centreX(), a.y() < b.y() ? b.y() : b.bottom());
            return new Curve(start, new Point((start.x() + end.x()) / 2, (start.y() + end.y()) / 2), end);
        }
        double dx = b.centreX() - a.centreX();
        double dy = b.centreY() - a.centreY();
        double offset = 2 * bend / Math.max(1e-9, Math.hypot(dx, dy));
        double x = (a.centreX() + b.centreX()) / 2 + Math.abs(dy) * -offset;
        double y = (a.centreY() + b.centreY()) / 2 + Math.abs(dx) * -offset;
        Point start = a.edgeTowards(x, y);
        Point end = b.edgeTowards(x, y);
        return new Curve(
                start,
                bend == 0 ? new Point((start.x() + end.x()) / 2, (start.y() + end.y()) / 2) : new Point(x, y),
                end);
    }

    /** A leaf below its spine is met at its top, so that the line does not cross the leaves beside it. */
    private static boolean isLeafBelow(Box lower, Box upper) {
        return upper.nodes().length == 0
                && lower.nodes().length > 0
                && upper.bounds().bottom() < lower.bounds().y();
    }

    public Rect bounds() {
        return from.bounds().union(to.bounds()).grown(bend);
    }
}
