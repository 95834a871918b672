package org.placewright.model.format.csv;

import java.util.regex.Pattern;
import org.placewright.model.wiring.Port;

/** Ports in a table. A spreadsheet turns {@code 2/1} into a date, from which the order of the numbers cannot be told. */
final class PortCells {
    private static final String MONTH =
            "(?:jan|j[aä]n|ene|gen|f[eé][bv]|m[aä]r|mrz|mrt|a[pbv]r|ma[yijg]|mei|ju[nli]|giu|lug|aug|ago|ao[uû]|se[pt]|o[ckut]t|nov|d[eéi][cz]|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)\\p{L}*\\.?";

    private static final Pattern DATE = Pattern.compile("(?iu)"
            + String.join(
                    "|",
                    "\\d\\d?(?:[-./]|\\.? )" + MONTH + "(?:[-./ ]\\d{2,4})?",
                    MONTH + "[-./ ]\\d{1,4}(?:,? \\d{4})?",
                    "\\d+[月年].*",
                    "(?:\\d\\d?[-./] ?\\d\\d?[-./] ?(?:19|20)\\d\\d|(?:19|20)\\d\\d[-./]\\d\\d?[-./]\\d\\d?)(?:[ T].*)?",
                    "[0-3]\\d[-./][0-3]\\d[-./]\\d\\d",
                    "\\d+:\\d\\d:\\d\\d(?: ?[AP]M)?|\\d+:\\d\\d ?[AP]M",
                    // The days since 1900, and the share of a day, in a cell that has lost its format.
                    "[45]\\d{4}|0[.,]\\d{3,}"));

    /** Most ports are shorter, and are spared the search. */
    private static final int SHORTEST_DATE = 4;

    private static final Pattern PLAIN_PREFIX = Pattern.compile("(?i)^(?:port|p|no\\.?|#)[ #:_-]*(?=\\d+$)");
    private static final Pattern NUMBER =
            Pattern.compile("\\d+(?:[.,]0+)?|\\d(?:[.,]\\d+)?[eE]\\+?\\d+|\\d{1,2},\\d{3}");
    /** A space between two digits is left, and so is refused. */
    private static final Pattern SPACE = Pattern.compile("(?<!\\d) | (?!\\d)");

    private PortCells() {}

    static boolean isDate(Cell cell) {
        return !cell.literal()
                && cell.text().length() >= SHORTEST_DATE
                && DATE.matcher(cell.text()).matches();
    }

    static Port read(String text) {
        if (text.startsWith("'")) {
            return Port.parse(text.substring(1));
        }
        String bare = PLAIN_PREFIX.matcher(text).replaceFirst("");
        return NUMBER.matcher(bare).matches()
                ? Port.of(Cells.count(bare, 0, Port.MAX_NUMBER))
                : Port.parse(SPACE.matcher(bare).replaceAll(""));
    }

    /** With an apostrophe where a spreadsheet, or we, would read it otherwise. */
    static String written(Port port) {
        String text = port.isKnown() ? port.toString() : "";
        boolean mistakable = DATE.matcher(text).matches()
                || (port.isNamed()
                        && (Character.isDigit(text.charAt(0))
                                || PLAIN_PREFIX.matcher(text).find()));
        return mistakable ? "'" + text : Cell.escaped(text);
    }
}
