package org.placewright.model.picture;

import java.util.List;

/**
 * The bitmap of a letter, or of a word whose letters join. It is sampled several times across each pixel, so that it
 * can be drawn at fractions of a pixel.
 *
 * @param advance how far it moves the pen, in pixels
 * @param left where its samples start, from the pen
 * @param top where its rows start, from the middle of the line
 * @param coverage row by row, from 0 to 255: how much of the pixel that starts at each sample is covered
 */
public record Glyph(double advance, int left, int top, int width, byte[] coverage) {
    public static final int SAMPLES = 3;

    public interface Source {
        /** Of a font so many pixels high. */
        List<Glyph> glyphsOf(String text, double size);
    }

    /** From ARGB pixels, a sample each, with the line in the middle, the pen at some column, and a clear margin. */
    public static Glyph cutFrom(int[] pixels, int stride, int pen, double advance) {
        int left = stride;
        int right = 0;
        int top = pixels.length / stride;
        int bottom = 0;
        for (int at = 0; at < pixels.length; at++) {
            if (pixels[at] != 0) {
                left = Math.min(left, Math.max(0, at % stride - SAMPLES + 1));
                right = Math.max(right, Math.min(stride - SAMPLES, at % stride) + 1);
                top = Math.min(top, at / stride);
                bottom = at / stride + 1;
            }
        }
        int width = Math.max(0, right - left);
        byte[] coverage = new byte[width * Math.max(0, bottom - top)];
        for (int at = 0; at < coverage.length; at++) {
            int sum = 0;
            for (int sample = 0; sample < SAMPLES; sample++) {
                sum += pixels[(top + at / width) * stride + left + at % width + sample] >>> 24;
            }
            coverage[at] = (byte) (sum / SAMPLES);
        }
        return new Glyph(advance, left - pen, top - pixels.length / stride / 2, width, coverage);
    }
}
