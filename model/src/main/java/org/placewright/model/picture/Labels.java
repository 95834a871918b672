package org.placewright.model.picture;

import java.util.stream.Stream;

/** Fits text into a width without measuring it, so that every surface cuts it alike. */
final class Labels {
    static final double SMALLEST = 7.5;
    /** A name is shortened rather than set smaller than this. */
    static final double SMALLEST_FITTED = 8.5;

    static final double LARGEST = 13;
    private static final double LETTER_WIDTH = 0.62;

    private Labels() {}

    static double width(String text, double size) {
        return text.length() * size * LETTER_WIDTH;
    }

    /** The largest size, up to a limit, at which a text fits; the smallest readable one if none does. */
    static double sizeFor(String text, double width, double limit) {
        return Math.min(limit, Math.max(SMALLEST_FITTED, width / width(text, 1)));
    }

    /** A label without the details that follow its first dot. */
    static String subject(String label) {
        int dot = label.indexOf(" \u00b7 ");
        return dot < 0 ? label : label.substring(0, dot);
    }

    /** The whole label, or else its subject, or else nothing. */
    static String wholeOrNone(String label, double width, double size) {
        return Stream.of(label, subject(label))
                .filter(text -> width(text, size) <= width)
                .findFirst()
                .orElse("");
    }

    static String truncateEnd(String text, double width, double size) {
        int room = (int) (width / (size * LETTER_WIDTH) + 1e-6);
        if (text.length() > room && !subject(text).equals(text)) {
            return truncateEnd(subject(text), width, size);
        }
        return text.length() <= room ? text : room < 4 ? "" : text.substring(0, room - 1) + "\u2026";
    }
}
