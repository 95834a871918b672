package org.placewright.views.map;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import javafx.scene.canvas.Canvas;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javax.imageio.ImageIO;
import org.placewright.model.format.svg.SvgSurface;
import org.placewright.model.picture.Poster;

/** The map as it is on screen, with its legend, as the bytes of a file. */
public final class ViewImage {
    private static final int PNG_SCALE = 2;

    private ViewImage() {}

    /** Takes the picture now, on the JavaFX thread; the slow encoding is left to the supplier. */
    public static Supplier<byte[]> png(MapModel map) {
        Poster poster = new Poster(map.picture(), map.camera());
        Canvas canvas = new Canvas(poster.camera().width() * PNG_SCALE, poster.height() * PNG_SCALE);
        CanvasSurface surface = new CanvasSurface(canvas).cleared();
        canvas.getGraphicsContext2D().scale(PNG_SCALE, PNG_SCALE);
        poster.paint(surface);
        WritableImage image = canvas.snapshot(null, null);
        return () -> encode(image);
    }

    public static Supplier<byte[]> svg(MapModel map) {
        Poster poster = new Poster(map.picture(), map.camera());
        return () -> SvgSurface.write(poster).getBytes(StandardCharsets.UTF_8);
    }

    public static byte[] encode(Image image) {
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage copy = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        copy.setRGB(0, 0, width, height, pixels, 0, width);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(copy, "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
