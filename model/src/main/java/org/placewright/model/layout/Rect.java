package org.placewright.model.layout;

import org.placewright.model.wiring.Point;

/** An upright rectangle. */
public record Rect(double x, double y, double width, double height) {
    public static Rect spanning(double x1, double y1, double x2, double y2) {
        return new Rect(Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1));
    }

    public double right() {
        return x + width;
    }

    public double bottom() {
        return y + height;
    }

    public double centreX() {
        return x + width / 2;
    }

    public double centreY() {
        return y + height / 2;
    }

    public boolean contains(double px, double py) {
        return px >= x && px <= right() && py >= y && py <= bottom();
    }

    public boolean contains(Rect other) {
        return contains(other.x, other.y) && contains(other.right(), other.bottom());
    }

    public boolean intersects(Rect other) {
        return x <= other.right() && other.x <= right() && y <= other.bottom() && other.y <= bottom();
    }

    public Rect moved(double dx, double dy) {
        return new Rect(x + dx, y + dy, width, height);
    }

    public Rect grown(double margin) {
        return new Rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
    }

    public Rect union(Rect other) {
        return spanning(
                Math.min(x, other.x),
                Math.min(y, other.y),
                Math.max(right(), other.right()),
                Math.max(bottom(), other.bottom()));
    }

    /** Where the line from the centre towards a point leaves the rectangle. */
    public Point edgeTowards(double px, double py) {
        double dx = px - centreX();
        double dy = py - centreY();
        double outside = Math.max(1, Math.max(Math.abs(dx) / (width / 2), Math.abs(dy) / (height / 2)));
        return new Point(centreX() + dx / outside, centreY() + dy / outside);
    }
}
