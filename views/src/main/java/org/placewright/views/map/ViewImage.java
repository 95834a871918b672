package org.placewright.views.map;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import org.placewright.model.format.svg.SvgSurface;
import org.placewright.model.picture.MapWithLegend;
import org.placewright.model.picture.Raster;

/** The map as it is on screen, with its legend, as the bytes of a file. */
public final class ViewImage {
    private static final int PNG_SCALE = 2;

    private ViewImage() {}

    /** Takes the picture now, on the JavaFX thread; the slow encoding is left to the supplier. */
    public static Supplier<byte[]> png(MapModel map) {
        MapWithLegend view = new MapWithLegend(map.picture(), map.camera());
        int width = (int) Math.round(view.camera().width() * PNG_SCALE);
        int[] pixels = new int[width * (int) Math.round(view.height() * PNG_SCALE)];
        view.paint(new Raster(pixels, width, PNG_SCALE, GlyphCache.SHARED));
        return () -> encode(pixels, width);
    }

    public static Supplier<byte[]> svg(MapModel map) {
        MapWithLegend view = new MapWithLegend(map.picture(), map.camera());
        return () -> SvgSurface.write(view).getBytes(StandardCharsets.UTF_8);
    }

    /** As PNG, from rows of RGB pixels. */
    public static byte[] encode(int[] pixels, int width) {
        int height = pixels.length / width;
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
