package org.placewright.model.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.layout.Rect;

class RasterTest {
    private static final int SIDE = 40;

    private final int[] pixels = new int[SIDE * SIDE];
    private final Raster raster = new Raster(
            pixels,
            SIDE,
            1,
            (text, size) -> text.chars()
                    .mapToObj(letter ->
                            new Glyph(4, 0, -1, 6, new byte[] {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}))
                    .toList());

    private double ink() {
        return IntStream.of(pixels).map(pixel -> pixel >>> 24).sum() / 255.0;
    }

    @Test
    void aRoundedRectangleCoversItsArea() {
        raster.fill(new Rect(5, 5, 30, 20), 6, 0x336699);
        assertThat(ink()).isCloseTo(600 - (4 - Math.PI) * 36, within(1.5));
        assertThat(pixels[15 * SIDE + 20]).isEqualTo(0xFF336699);
        assertThat(pixels[5 * SIDE + 5]).isZero();
    }

    @Test
    void anOutlineLeavesTheInsideAlone() {
        raster.outline(new Rect(5, 5, 30, 20), 0, 1, 0x336699);
        assertThat(ink()).isEqualTo(30 * 20 - 28 * 18);
    }

    @ParameterizedTest
    @CsvSource({"5,5,35,20", "30,35,20,5", "35,5,5,35"})
    void aSlantedLineCoversItsLengthTimesItsWidth(double x1, double y1, double x2, double y2) {
        raster.line(x1, y1, x2, y2, 2, 0);
        assertThat(ink()).isCloseTo(2 * Math.hypot(x2 - x1, y2 - y1), within(1.0));
    }

    @Test
    void textIsCentredOnItsPoint() {
        raster.text("abc", 20, 10, 12, Surface.Align.CENTRE, 0);
        assertThat(IntStream.range(0, SIDE).filter(x -> pixels[10 * SIDE + x] != 0))
                .containsExactly(14, 15, 18, 19, 22, 23);
    }

    @Test
    void whatLiesOutsideIsCutOffAndDoesNotWrapRound() {
        raster.fill(new Rect(-1e6, 10, 1e6 + 3, 2), 0, 0);
        raster.text("abc", 41, 30, 12, Surface.Align.LEFT, 0);
        raster.line(50, -1e7, 60, 1e7, 2, 0);
        raster.fillSmall(39.2, 39.2, 0.1, 0.1, 0);
        assertThat(ink()).isEqualTo(7);
    }
}
