package org.placewright.views.map;

import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.stage.Screen;
import org.placewright.model.picture.Raster;
import org.placewright.model.picture.Surface;

/**
 * Shows what is painted on a {@link Raster}. It is double-buffered, since JavaFX may still be reading one image while
 * the next is painted.
 */
final class RasterView extends ImageView {
    private final Deque<Buffer> buffers = new ArrayDeque<>();

    private record Buffer(PixelBuffer<IntBuffer> buffer, WritableImage image) {}

    RasterView() {
        setSmooth(false);
        setPickOnBounds(true);
    }

    /** For a painter that covers all of it. */
    void paint(double width, double height, Consumer<Surface> painter) {
        paint(width, height, false, painter);
    }

    void paintOnClear(double width, double height, Consumer<Surface> painter) {
        paint(width, height, true, painter);
    }

    private void paint(double width, double height, boolean clears, Consumer<Surface> painter) {
        double density = getScene() == null || getScene().getWindow() == null
                ? Screen.getPrimary().getOutputScaleX()
                : getScene().getWindow().getRenderScaleX();
        Buffer page = nextBuffer(
                Math.max(1, (int) Math.round(width * density)), Math.max(1, (int) Math.round(height * density)));
        int[] pixels = page.buffer().getBuffer().array();
        if (clears) {
            Arrays.fill(pixels, 0);
        }
        painter.accept(new Raster(pixels, page.buffer().getWidth(), density, GlyphCache.SHARED));
        page.buffer().updateBuffer(all -> null);
        setImage(page.image());
        setFitWidth(page.buffer().getWidth() / density);
        setFitHeight(page.buffer().getHeight() / density);
    }

    private Buffer nextBuffer(int width, int height) {
        buffers.removeIf(
                page -> page.buffer().getWidth() != width || page.buffer().getHeight() != height);
        if (buffers.size() < 2) {
            PixelBuffer<IntBuffer> buffer = new PixelBuffer<>(
                    width, height, IntBuffer.allocate(width * height), PixelFormat.getIntArgbPreInstance());
            buffers.addFirst(new Buffer(buffer, new WritableImage(buffer)));
        }
        buffers.addLast(buffers.removeFirst());
        return buffers.getLast();
    }
}
