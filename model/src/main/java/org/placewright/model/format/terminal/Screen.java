package org.placewright.model.format.terminal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of a recording as a terminal showed it, after the typing, erasing and moving of the cursor that it holds. A line
 * that is wider than the terminal stays one line. Linear in the line's length.
 */
final class Screen {
    private static final char ESCAPE = 0x1B;
    private static final Pattern SEQUENCE =
            Pattern.compile("\\e(?:\\[([0-?]*+)[ -/]*+([@-~])|[\\]PX^_k][^\\a\\e]*+(?:\\a|\\e\\\\)?|[ -/]*+([0-~]))");
    private static final Pattern PAGER_PROMPT = Pattern.compile(":|--More--.*|lines \\d+-\\d+(?!.*\\(END\\)).*");
    private static final int NARROWEST = 60;

    /** Only what somebody types is edited in the middle, and it is never longer than this. */
    private static final int LONGEST_TYPED = 4096;

    private final String raw;
    private final StringBuilder text = new StringBuilder();
    private int columns;
    private int cursor;

    /** After a character in a row's last column, the cursor stays in that row until the next one comes. */
    private boolean atMargin;

    private boolean pagerWaited;
    private boolean scrolledBack;

    /** The columns are 0 where the terminal's width is not known. */
    Screen(String raw, int columns) {
        this.raw = raw;
        this.columns = columns;
        Matcher sequence = SEQUENCE.matcher(raw);
        int at = 0;
        while (at < raw.length()) {
            char c = raw.charAt(at);
            if (c == ESCAPE && sequence.region(at, raw.length()).lookingAt()) {
                obey(sequence);
                at = sequence.end();
            } else {
                take(c, at > 0 && raw.charAt(at - 1) == ' ');
                at++;
            }
        }
    }

    static boolean isNeededFor(String text) {
        return text.indexOf(ESCAPE) >= 0 || text.indexOf('\b') >= 0;
    }

    String text() {
        return text.toString();
    }

    /** Whether a pager asked for a key here, with more of its text to come. */
    boolean pagerWaited() {
        return pagerWaited;
    }

    /** Whether a pager showed earlier lines again. */
    boolean scrolledBack() {
        return scrolledBack;
    }

    private void take(char c, boolean afterSpace) {
        if (c == '\r' || c == '\b') {
            // Shells and less start the next row with a space that they take back, which gives away the width.
            if (columns == 0 && afterSpace && cursor > NARROWEST) {
                columns = text.charAt(cursor - 2) == ' ' ? cursor : cursor - 1;
                atMargin = cursor == columns;
            }
            leaveMargin();
            int start = rowStart();
            if (c == '\r'
                    && text.length() - start < NARROWEST
                    && PAGER_PROMPT
                            .matcher(text)
                            .region(Math.min(start, text.length()), text.length())
                            .matches()) {
                pagerWaited = true;
                text.setLength(start);
            }
            cursor = c == '\r' ? start : Math.max(start, cursor - 1);
        } else if (c == '\t' || !Character.isISOControl(c)) {
            while (text.length() <= cursor) {
                text.append(' ');
            }
            text.setCharAt(cursor++, c);
            atMargin = columns > 0 && cursor % columns == 0;
        }
    }

    private void obey(Matcher sequence) {
        scrolledBack |= "M".equals(sequence.group(3));
        String order = sequence.group(2);
        if (order == null || !"ABCDGHJKPX@".contains(order) || sequence.group(1).startsWith("?")) {
            return;
        }
        int given = sequence.group(1).matches("\\d{1,3}") ? Integer.parseInt(sequence.group(1)) : 0;
        int count = Math.max(1, given);
        leaveMargin();
        int rowEnd = columns == 0 ? text.length() : Math.min(text.length(), rowStart() + columns);
        switch (order) {
            case "A" -> cursor = Math.max(cursor - rowStart(), cursor - count * columns);
            case "B" -> cursor += count * columns;
            case "C" -> cursor += count;
            case "D" -> cursor = Math.max(rowStart(), cursor - count);
            case "G" -> cursor = rowStart() + count - 1;
            case "H" -> cursor = 0;
            case "J" -> text.setLength(given == 0 ? Math.min(cursor, text.length()) : 0);
            case "K" -> erase(given == 0 ? cursor : rowStart(), given == 1 ? Math.min(cursor + 1, rowEnd) : rowEnd);
            case "X" -> erase(cursor, Math.min(cursor + count, rowEnd));
            default -> shift(order.equals("P"), Math.min(count, rowEnd - cursor), rowEnd);
        }
        cursor = Math.min(cursor, raw.length() + LONGEST_TYPED);
    }

    private void erase(int from, int to) {
        if (to == text.length()) {
            text.setLength(Math.min(from, to));
        } else if (from < to && text.length() <= LONGEST_TYPED) {
            text.replace(from, to, " ".repeat(to - from));
        }
    }

    /** Deletes or inserts characters at the cursor. The rows below stay as they are. */
    private void shift(boolean deletes, int count, int rowEnd) {
        if (count <= 0 || text.length() > LONGEST_TYPED) {
            return;
        }
        boolean isLastRow = rowEnd == text.length();
        if (deletes) {
            text.insert(rowEnd, " ".repeat(isLastRow ? 0 : count)).delete(cursor, cursor + count);
        } else {
            text.delete(rowEnd - (isLastRow ? 0 : count), rowEnd).insert(cursor, " ".repeat(count));
        }
    }

    private void leaveMargin() {
        cursor -= atMargin ? 1 : 0;
        atMargin = false;
    }

    private int rowStart() {
        return columns == 0 ? 0 : cursor - cursor % columns;
    }
}
