package org.placewright.views.map;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;
import org.placewright.model.layout.Edge;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.Surface;

/** Paints on a JavaFX canvas. Small rectangles go into one image, since drawing thousands singly is slow without a GPU. */
public final class CanvasSurface implements Surface {
    private static final int OPAQUE = 0xFF000000;

    private final Canvas canvas;
    private final GraphicsContext graphics;
    private final Map<Integer, Color> colours = new HashMap<>();
    private final Map<Long, Font> fonts = new HashMap<>();

    /** The canvas holds on to an image until it is rendered, so each flush of a frame needs one of its own. */
    private final List<WritableImage> images = new ArrayList<>();

    private int flushes;
    private int[] pixels = {};
    private int width;
    private int height;
    private double density = 1;
    private boolean hasSpecks;

    public CanvasSurface(Canvas canvas) {
        this.canvas = canvas;
        graphics = canvas.getGraphicsContext2D();
    }

    public static Color colour(int rgb) {
        return Color.rgb(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255);
    }

    /** Starts a frame on an empty canvas. */
    public CanvasSurface cleared() {
        density = canvas.getScene() == null || canvas.getScene().getWindow() == null
                ? 1
                : Math.ceil(canvas.getScene().getWindow().getRenderScaleX());
        int newWidth = Math.max(1, (int) Math.ceil(canvas.getWidth() * density));
        int newHeight = Math.max(1, (int) Math.ceil(canvas.getHeight() * density));
        if (newWidth != width || newHeight != height) {
            width = newWidth;
            height = newHeight;
            pixels = new int[0];
            images.clear();
        }
        flushes = 0;
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        graphics.setImageSmoothing(false);
        graphics.setTextBaseline(VPos.CENTER);
        return this;
    }

    @Override
    public void fill(Rect area, double cornerRadius, int colour) {
        graphics.setFill(paint(colour));
        Rect box = snapped(area);
        if (cornerRadius < 1.5) {
            graphics.fillRect(box.x(), box.y(), box.width(), box.height());
        } else {
            graphics.fillRoundRect(box.x(), box.y(), box.width(), box.height(), 2 * cornerRadius, 2 * cornerRadius);
        }
    }

    @Override
    public void outline(Rect area, double cornerRadius, double lineWidth, int colour) {
        stroke(lineWidth, colour);
        Rect box = snapped(area).grown(lineWidth == 1 ? -0.5 : 0);
        graphics.strokeRoundRect(box.x(), box.y(), box.width(), box.height(), 2 * cornerRadius, 2 * cornerRadius);
    }

    @Override
    public void line(double x1, double y1, double x2, double y2, double lineWidth, int colour) {
        if (x1 == x2 || y1 == y2) {
            double thickness = Math.max(1, Math.rint(lineWidth));
            fill(
                    Rect.spanning(Math.rint(x1), Math.rint(y1), Math.rint(x2), Math.rint(y2))
                            .grown(thickness / 2)
                            .moved(thickness % 2 / 2, thickness % 2 / 2),
                    0,
                    colour);
        } else {
            stroke(lineWidth, colour);
            graphics.strokeLine(x1, y1, x2, y2);
        }
    }

    @Override
    public void curve(Edge.Curve curve, double lineWidth, int colour) {
        stroke(lineWidth, colour);
        graphics.beginPath();
        graphics.moveTo(curve.start().x(), curve.start().y());
        graphics.quadraticCurveTo(
                curve.control().x(),
                curve.control().y(),
                curve.end().x(),
                curve.end().y());
        graphics.stroke();
    }

    @Override
    public void text(String text, double x, double y, double size, Align align, int colour) {
        graphics.setFont(fonts.computeIfAbsent((long) (size * 2), halves -> Font.font(halves / 2.0)));
        graphics.setTextAlign(
                switch (align) {
                    case LEFT -> TextAlignment.LEFT;
                    case CENTRE -> TextAlignment.CENTER;
                });
        graphics.setFill(paint(colour));
        graphics.fillText(text, Math.rint(x), Math.rint(y));
    }

    @Override
    public void speck(double x, double y, double speckWidth, double speckHeight, int colour) {
        if (pixels.length == 0) {
            pixels = new int[width * height];
        }
        int left = (int) Math.round(x * density);
        int top = (int) Math.round(y * density);
        int right = Math.min(width, Math.max(left + 1, (int) Math.round((x + speckWidth) * density)));
        int bottom = Math.min(height, Math.max(top + 1, (int) Math.round((y + speckHeight) * density)));
        for (int row = Math.max(0, top); row < bottom && right > Math.max(0, left); row++) {
            Arrays.fill(pixels, row * width + Math.max(0, left), row * width + right, OPAQUE | colour);
            hasSpecks = true;
        }
    }

    @Override
    public void flushSpecks() {
        if (hasSpecks) {
            if (flushes == images.size()) {
                images.add(new WritableImage(width, height));
            }
            WritableImage image = images.get(flushes++);
            image.getPixelWriter()
                    .setPixels(0, 0, width, height, PixelFormat.getIntArgbPreInstance(), pixels, 0, width);
            graphics.drawImage(image, 0, 0, width / density, height / density);
            Arrays.fill(pixels, 0);
            hasSpecks = false;
        }
    }

    private static Rect snapped(Rect area) {
        return Rect.spanning(
                Math.floor(area.x() + 0.5),
                Math.floor(area.y() + 0.5),
                Math.floor(area.right() + 0.5),
                Math.floor(area.bottom() + 0.5));
    }

    private void stroke(double lineWidth, int colour) {
        graphics.setLineWidth(lineWidth);
        graphics.setStroke(paint(colour));
    }

    private Color paint(int rgb) {
        return colours.computeIfAbsent(rgb, CanvasSurface::colour);
    }
}
