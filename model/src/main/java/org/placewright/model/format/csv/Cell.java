package org.placewright.model.format.csv;

import java.util.regex.Pattern;

/**
 * One cell of a table.
 *
 * @param literal whether an apostrophe, or the form {@code ="007"}, says that it is only text
 */
record Cell(String text, boolean literal) {
    static final Cell EMPTY = new Cell("", false);

    /** What people write where there is no value. */
    private static final Pattern NOTHING = Pattern.compile("(?i)-|\u2013|\u2014|n/?a|none|null");

    /**
     * What a spreadsheet saves for a formula that failed, in any language, or for a column that was too narrow. An error ends in a
     * mark or has a slash, as {@code #REF!} and {@code #N/A} do, but for the few that are listed.
     */
    private static final Pattern ERROR = Pattern.compile(
            "(?iu)#[\u00a1\u00bf]?(?:\\p{L}[\\p{L}0_./ \\u202f]*[!?]|\\p{L}{1,2}/\\p{L}{1,2}"
                    + "|NV|ND|YOK|BRAK|HIÁNYZIK|FMT|GETTING_DATA|NEN[IÍ][_ ]K[_ ]DISPOZICI|NEDOSTUPNÝ|ERROR|#{2,})|(?:Err|Fehler|Ошибка) ?: ?[57]\\d\\d");

    private static final Pattern FIGURE =
            Pattern.compile("(?i)[-+]?\\d[\\d.,' \u2019\u202f]*+(?:e[-+]?\\d+)?(?:[kmgtp](?:i?[bo])?|%)?");

    /** What a spreadsheet would take for a formula, a date or a time, or we for a comment. */
    private static final Pattern MISLEADING = Pattern.compile("(?s)[=+@#-].*|\\d++[/:][\\d/:]++");

    private static final Pattern NEGATIVE = Pattern.compile("-\\d+(\\.\\d+)?");

    static Cell read(String saved) {
        String start = saved.stripLeading();
        if (start.startsWith("'") && isMistakable(start)) {
            return new Cell(start.substring(1), true);
        }
        String text = start.stripTrailing();
        return text.startsWith("=\"") && text.matches("=\"[^\"]*\"")
                ? new Cell(text.substring(2, text.length() - 1), true)
                : new Cell(text, false);
    }

    /** The spelling from which {@link #read} gives this text again. */
    static String escaped(String text) {
        return isMistakable(text) && !NEGATIVE.matcher(text).matches() ? "'" + text : text;
    }

    private static boolean isMistakable(String text) {
        int apostrophes = 0;
        while (text.startsWith("'", apostrophes)) {
            apostrophes++;
        }
        Cell bare = new Cell(text.substring(apostrophes), false);
        return !bare.isEmpty()
                && (!bare.text.equals(bare.text.strip())
                        || MISLEADING.matcher(bare.text).matches()
                        || bare.isNothing()
                        || bare.isError()
                        || TotalRows.isLabel(bare));
    }

    boolean isEmpty() {
        return text.isEmpty();
    }

    boolean isNothing() {
        return isEmpty() || (text.length() <= 4 && is(NOTHING));
    }

    boolean isError() {
        return (text.startsWith("#") || text.indexOf(':') > 0) && is(ERROR);
    }

    boolean isComment() {
        return !literal && text.startsWith("#") && !isError();
    }

    /** Whether a formula over a column could have given it. */
    boolean isFigure() {
        return is(FIGURE) || isNothing() || isError();
    }

    private boolean is(Pattern form) {
        return !literal && form.matcher(text).matches();
    }
}
