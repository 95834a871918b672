package org.placewright.model.picture;

import org.placewright.model.layout.Edge;
import org.placewright.model.layout.Rect;

/** Something to paint on, in pixels. Colours are 0xRRGGBB. */
public interface Surface {
    enum Align {
        LEFT,
        CENTRE
    }

    void fill(Rect area, double cornerRadius, int colour);

    void outline(Rect area, double cornerRadius, double width, int colour);

    void line(double x1, double y1, double x2, double y2, double width, int colour);

    void curve(Edge.Curve curve, double width, int colour);

    /** Text centred on the height {@code y}. */
    void text(String text, double x, double y, double size, Align align, int colour);

    /** One of very many small rectangles, which shows however small it is. */
    default void fillSmall(double x, double y, double width, double height, int colour) {
        fill(new Rect(x, y, width, height), 0, colour);
    }
}
