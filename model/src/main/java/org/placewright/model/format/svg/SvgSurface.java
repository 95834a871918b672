package org.placewright.model.format.svg;

import java.util.function.Consumer;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.layout.Edge;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.MapWithLegend;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Picture;
import org.placewright.model.picture.Surface;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Point;

/** Collects what is painted as SVG elements. */
public final class SvgSurface implements Surface {
    private final StringBuilder svg = new StringBuilder();

    private SvgSurface() {}

    public static String wholeMap(Cluster cluster) {
        return write(MapWithLegend.ofWholeMap(Picture.of(cluster, Palette.LIGHT)));
    }

    public static String write(MapWithLegend view) {
        return write(view.picture().cluster().name(), view.camera().width(), view.height(), view::paint);
    }

    public static String write(String title, double width, double height, Consumer<Surface> painter) {
        SvgSurface surface = new SvgSurface();
        painter.accept(surface);
        return "<svg xmlns=\"http://www.w3.org/2000/svg\"" + attribute("width", width) + attribute("height", height)
                + " viewBox=\"0 0 " + number(width) + " " + number(height) + "\" font-family=\"sans-serif\">\n<title>"
                + escape(title) + "</title>\n" + surface.svg + "</svg>\n";
    }

    @Override
    public void fill(Rect area, double cornerRadius, int colour) {
        rect(area, cornerRadius, " fill=\"" + hex(colour) + '"');
    }

    @Override
    public void outline(Rect area, double cornerRadius, double width, int colour) {
        rect(area, cornerRadius, stroke(width, colour));
    }

    @Override
    public void line(double x1, double y1, double x2, double y2, double width, int colour) {
        path("M" + pair(new Point(x1, y1)) + "L" + pair(new Point(x2, y2)), width, colour);
    }

    @Override
    public void curve(Edge.Curve curve, double width, int colour) {
        path("M" + pair(curve.start()) + "Q" + pair(curve.control()) + " " + pair(curve.end()), width, colour);
    }

    @Override
    public void text(String text, double x, double y, double size, Align align, int colour) {
        String anchor = switch (align) {
            case LEFT -> "start";
            case CENTRE -> "middle";
        };
        svg.append("<text")
                .append(attribute("x", x))
                .append(attribute("y", y + size * 0.35))
                .append(attribute("font-size", size))
                .append(" text-anchor=\"")
                .append(anchor)
                .append("\" fill=\"")
                .append(hex(colour))
                .append("\">")
                .append(escape(text))
                .append("</text>\n");
    }

    private void rect(Rect area, double cornerRadius, String paint) {
        svg.append("<rect")
                .append(attribute("x", area.x()))
                .append(attribute("y", area.y()))
                .append(attribute("width", Math.max(0, area.width())))
                .append(attribute("height", Math.max(0, area.height())))
                .append(cornerRadius > 0 ? attribute("rx", cornerRadius) : "")
                .append(paint)
                .append("/>\n");
    }

    private void path(String data, double width, int colour) {
        svg.append("<path d=\"")
                .append(data)
                .append('"')
                .append(stroke(width, colour))
                .append("/>\n");
    }

    private static String stroke(double width, int colour) {
        return " fill=\"none\" stroke=\"" + hex(colour) + '"' + attribute("stroke-width", width);
    }

    private static String attribute(String name, double value) {
        return " " + name + "=\"" + number(value) + '"';
    }

    private static String pair(Point point) {
        return number(point.x()) + " " + number(point.y());
    }

    private static String number(double value) {
        return Words.decimal(value, 1);
    }

    private static String hex(int colour) {
        return "#" + Integer.toHexString(0x1000000 | colour).substring(1);
    }

    /** For the content of an element, of SVG or of HTML. */
    public static String escape(String text) {
        return text.replaceAll("[\\p{Cntrl}\\p{Cs}\\uFFFE\\uFFFF]", " ")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
