package org.placewright.model.picture;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.placewright.model.layout.Edge;
import org.placewright.model.layout.Rect;
import org.placewright.model.wiring.Point;

/**
 * Paints into an array of premultiplied ARGB pixels. Without a GPU, JavaFX takes some 50 microseconds for any shape, too long for
 * a map of thousands. Here upright edges are snapped to pixels, so that nearly all the work is filling rows, and only corners,
 * slanted lines and letters are blended. The work is linear in the pixels touched.
 */
public final class Raster implements Surface {
    private static final int OPAQUE = 0xFF000000;
    private static final int FULL = 255;
    private static final int ROUNDING_OFFSET = 1 << 28;
    private static final int SHORTEST_COPY = 8;

    private final int[] pixels;
    private final int width;
    private final int height;
    private final double density;
    private final Glyph.Source glyphs;
    private final Map<Integer, int[]> corners = new HashMap<>();

    /** The density is the pixels to a unit of what is painted. */
    public Raster(int[] pixels, int width, double density, Glyph.Source glyphs) {
        this.pixels = pixels;
        this.width = width;
        height = pixels.length / width;
        this.density = density;
        this.glyphs = glyphs;
    }

    @Override
    public void fillSmall(double x, double y, double rectWidth, double rectHeight, int colour) {
        int left = snap(x);
        int top = snap(y);
        fillPixels(left, top, Math.max(left + 1, snap(x + rectWidth)), Math.max(top + 1, snap(y + rectHeight)), colour);
    }

    @Override
    public void fill(Rect area, double cornerRadius, int colour) {
        ring(area, cornerRadius < 1.5 ? 0 : cornerRadius, Integer.MAX_VALUE, colour);
    }

    /** A hairline lies inside the area, and a wider one astride its edge. */
    @Override
    public void outline(Rect area, double cornerRadius, double lineWidth, int colour) {
        double outside = lineWidth <= 1 ? 0 : lineWidth / 2;
        ring(area.grown(outside), cornerRadius == 0 ? 0 : cornerRadius + outside, thickness(lineWidth), colour);
    }

    /** The outermost so many pixels of a rounded rectangle. */
    private void ring(Rect area, double cornerRadius, int thickness, int colour) {
        int left = snap(area.x());
        int top = snap(area.y());
        int right = snap(area.right());
        int bottom = snap(area.bottom());
        int half = Math.min(right - left, bottom - top) / 2;
        double radius = Math.min((int) (cornerRadius * density * 16) / 16.0, half);
        int corner = (int) Math.ceil(radius);
        if (thickness > half) {
            fillPixels(left, top + corner, right, bottom - corner, colour);
        } else {
            fillPixels(left, top + corner, left + thickness, bottom - corner, colour);
            fillPixels(right - thickness, top + corner, right, bottom - corner, colour);
        }
        int band = thickness > half ? corner : thickness;
        fillPixels(left + corner, top, right - corner, top + band, colour);
        fillPixels(left + corner, bottom - band, right - corner, bottom, colour);
        for (int dot : corner(radius, Math.min(thickness, corner + 1))) {
            int x = dot >> 8 & 0xFFF;
            int y = dot >>> 20;
            blend(left + x, top + y, colour, dot & FULL);
            blend(right - 1 - x, top + y, colour, dot & FULL);
            blend(left + x, bottom - 1 - y, colour, dot & FULL);
            blend(right - 1 - x, bottom - 1 - y, colour, dot & FULL);
        }
    }

    /** The pixels that a corner touches, each as its row, its column and its cover. A picture has few kinds of corner. */
    private int[] corner(double radius, int thickness) {
        int kind = (int) (radius * 16) << 12 | thickness;
        int[] known = corners.get(kind);
        if (known == null) {
            int side = (int) Math.ceil(radius);
            known = IntStream.range(0, side * side)
                    .map(at -> {
                        int row = at / side;
                        double depth = radius
                                + 0.5
                                - Math.hypot(Math.max(0, radius - at % side - 0.5), Math.max(0, radius - row - 0.5));
                        return row << 20 | at % side << 8 | (cover(depth) - cover(depth - thickness));
                    })
                    .filter(dot -> (dot & FULL) > 0)
                    .toArray();
            corners.put(kind, known);
        }
        return known;
    }

    @Override
    public void line(double x1, double y1, double x2, double y2, double lineWidth, int colour) {
        if (x1 == x2 || y1 == y2) {
            int thickness = thickness(lineWidth);
            int before = thickness / 2;
            fillPixels(
                    snap(Math.min(x1, x2)) - before,
                    snap(Math.min(y1, y2)) - before,
                    snap(Math.max(x1, x2)) - before + thickness,
                    snap(Math.max(y1, y2)) - before + thickness,
                    colour);
        } else {
            slanted(x1 * density, y1 * density, x2 * density, y2 * density, lineWidth * density, colour);
        }
    }

    @Override
    public void curve(Edge.Curve curve, double lineWidth, int colour) {
        Point middle = curve.at(0.5);
        // A piece strays from the curve by the bulge over the square of the number of pieces.
        int pieces = 1
                + (int) (2.5
                        * Math.sqrt(density
                                * Math.hypot(
                                        middle.x() - curve.control().x(),
                                        middle.y() - curve.control().y())));
        Point from = curve.start();
        for (int piece = 1; piece <= pieces; piece++) {
            Point to = curve.at((double) piece / pieces);
            slanted(
                    from.x() * density,
                    from.y() * density,
                    to.x() * density,
                    to.y() * density,
                    lineWidth * density,
                    colour);
            from = to;
        }
    }

    /** Steps along the longer axis, and covers the line's breadth across the other. */
    private void slanted(double x1, double y1, double x2, double y2, double breadth, int colour) {
        boolean steep = Math.abs(y2 - y1) > Math.abs(x2 - x1);
        double start = steep ? y1 : x1;
        double end = steep ? y2 : x2;
        double slope = (steep ? x2 - x1 : y2 - y1) / (end - start);
        double reach = breadth / 2 * Math.sqrt(1 + slope * slope);
        long last = Math.min(steep ? height : width, Math.round(Math.max(start, end)));
        for (int along = (int) Math.max(0, Math.round(Math.min(start, end))); along < last; along++) {
            double middle = (steep ? x1 : y1) + slope * (along + 0.5 - start);
            double limit = Math.min(middle + reach, steep ? width : height);
            for (int across = (int) Math.max(0, middle - reach); across < limit; across++) {
                int cover = cover(Math.min(across + 1, middle + reach) - Math.max(across, middle - reach));
                blend(steep ? across : along, steep ? along : across, colour, cover);
            }
        }
    }

    @Override
    public void text(String text, double x, double y, double size, Align align, int colour) {
        int middle = snap(y);
        if (middle < -size * density || middle > height + size * density) {
            return;
        }
        List<Glyph> letters = glyphs.glyphsOf(text, Math.floor(size * 2) / 2 * density);
        double pen = snap(x);
        for (Glyph letter : align == Align.CENTRE ? letters : List.<Glyph>of()) {
            pen -= letter.advance() / 2;
        }
        for (Glyph letter : letters) {
            drawGlyph(letter, (int) Math.round(pen * Glyph.SAMPLES) + letter.left(), middle + letter.top(), colour);
            pen += letter.advance();
        }
    }

    private void drawGlyph(Glyph glyph, int firstSample, int top, int colour) {
        int left = Math.floorDiv(firstSample + Glyph.SAMPLES - 1, Glyph.SAMPLES);
        int skipped = left * Glyph.SAMPLES - firstSample;
        int stride = glyph.width();
        byte[] coverage = glyph.coverage();
        for (int start = 0, y = top; start < coverage.length; start += stride, y++) {
            for (int sample = start + skipped, x = left; sample < start + stride; sample += Glyph.SAMPLES, x++) {
                if (coverage[sample] != 0) {
                    blend(x, y, colour, coverage[sample] & FULL);
                }
            }
        }
    }

    private void fillPixels(int left, int top, int right, int bottom, int colour) {
        int from = Math.max(0, left);
        int length = Math.min(width, right) - from;
        int first = Math.max(0, top) * width + from;
        int end = Math.min(height, bottom) * width;
        if (length <= 0 || top >= height || bottom <= 0) {
            return;
        }
        int[] into = pixels;
        int stride = width;
        int value = OPAQUE | colour;
        // A copy is fast even before the compiler has come to this loop.
        int filledEnd = length > SHORTEST_COPY ? Math.min(end, first + 1) : end;
        int start = first;
        for (; start < filledEnd; start += stride) {
            for (int at = start; at < start + length; at++) {
                into[at] = value;
            }
        }
        for (; start < end; start += stride) {
            System.arraycopy(into, first, into, start, length);
        }
    }

    /** Two of the four channels are mixed in each multiplication. */
    private void blend(int x, int y, int colour, int cover) {
        if (cover > 0 && x >= 0 && x < width && y >= 0 && y < height) {
            int over = OPAQUE | colour;
            int under = pixels[y * width + x];
            int share = cover + (cover >> 7);
            int redAndBlue = ((over & 0xFF00FF) * share + (under & 0xFF00FF) * (256 - share)) >>> 8;
            int alphaAndGreen = (over >>> 8 & 0xFF00FF) * share + (under >>> 8 & 0xFF00FF) * (256 - share);
            pixels[y * width + x] = (redAndBlue & 0xFF00FF) | (alphaAndGreen & 0xFF00FF00);
        }
    }

    private static int cover(double share) {
        return share <= 0 ? 0 : share >= 1 ? FULL : (int) (FULL * share);
    }

    private int thickness(double lineWidth) {
        return Math.max(1, snap(lineWidth));
    }

    private int snap(double units) {
        // A cast rounds towards zero, so the offset makes every value positive first.
        return (int) (units * density + (ROUNDING_OFFSET + 0.5)) - ROUNDING_OFFSET;
    }
}
