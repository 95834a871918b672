package org.placewright.model.picture;

/** Fits text into a width without measuring it, so that every surface cuts it alike. */
final class Labels {
    static final double SMALLEST = 7.5;
    static final double LARGEST = 13;
    private static final double LETTER_WIDTH = 0.62;

    private Labels() {}

    static double width(String text, double size) {
        return text.length() * size * LETTER_WIDTH;
    }

    /** The largest size, up to a limit, at which a text fits; the smallest readable one if none does. */
    static double sizeFor(String text, double width, double limit) {
        return Math.min(limit, Math.max(SMALLEST + 1, width / width(text, 1)));
    }

    /** Cuts off the start, since names in a cluster differ at their ends. */
    static String truncateStart(String text, double width, double size) {
        int room = (int) (width / (size * LETTER_WIDTH) + 1e-6);
        return text.length() <= room
                ? text
                : room < 3
                        ? ""
                        : room < 5
                                ? text.substring(text.length() - 3)
                                : "\u2026" + text.substring(text.length() - room + 1);
    }

    /** A label without the details that follow its first dot. */
    static String subject(String label) {
        int dot = label.indexOf(" \u00b7 ");
        return dot < 0 ? label : label.substring(0, dot);
    }

    static String truncateEnd(String text, double width, double size) {
        int room = (int) (width / (size * LETTER_WIDTH) + 1e-6);
        if (text.length() > room && !subject(text).equals(text)) {
            return truncateEnd(subject(text), width, size);
        }
        return text.length() <= room ? text : room < 4 ? "" : text.substring(0, room - 1) + "\u2026";
    }
}
