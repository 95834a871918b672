package org.placewright.model.picture;

import org.placewright.model.layout.Edge;
import org.placewright.model.layout.Rect;
import org.placewright.model.wiring.Point;

/** Which part of the map a picture of some size shows: the map point at its top left, and the pixels to a map unit. */
public record Camera(double x, double y, double scale, double width, double height) {
    private static final double CLOSEST = 16;
    private static final double CLOSEST_FIT = 12;
    private static final double FARTHEST = 0.005;
    private static final double MARGIN = 16;

    public static Camera fitting(Rect area, double width, double height) {
        double scale = Math.min(
                (width - 2 * MARGIN) / Math.max(1, area.width()), (height - 2 * MARGIN) / Math.max(1, area.height()));
        return new Camera(0, 0, Math.max(FARTHEST, Math.min(CLOSEST_FIT, scale)), width, height)
                .centredOn(area.centreX(), area.centreY());
    }

    public Camera centredOn(double mapX, double mapY) {
        return new Camera(mapX - width / scale / 2, mapY - height / scale / 2, scale, width, height);
    }

    /** Zooms so that what is under a pixel stays there. */
    public Camera zoomed(double factor, double pixelX, double pixelY) {
        double next = Math.max(FARTHEST, Math.min(CLOSEST, scale * factor));
        return new Camera(mapX(pixelX) - pixelX / next, mapY(pixelY) - pixelY / next, next, width, height);
    }

    public Camera dragged(double pixelsX, double pixelsY) {
        return new Camera(x - pixelsX / scale, y - pixelsY / scale, scale, width, height);
    }

    public Camera resized(double newWidth, double newHeight) {
        return new Camera(x, y, scale, newWidth, newHeight);
    }

    public Rect visible() {
        return new Rect(x, y, width / scale, height / scale);
    }

    public double mapX(double pixel) {
        return x + pixel / scale;
    }

    public double mapY(double pixel) {
        return y + pixel / scale;
    }

    public double pixelX(double map) {
        return (map - x) * scale;
    }

    public double pixelY(double map) {
        return (map - y) * scale;
    }

    public Rect pixels(Rect map) {
        return new Rect(pixelX(map.x()), pixelY(map.y()), map.width() * scale, map.height() * scale);
    }

    public Edge.Curve pixels(Edge.Curve map) {
        return new Edge.Curve(pixels(map.start()), pixels(map.control()), pixels(map.end()));
    }

    private Point pixels(Point map) {
        return new Point(pixelX(map.x()), pixelY(map.y()));
    }
}
