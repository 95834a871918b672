package org.placewright.model.format.document;

import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Constant;

/**
 * Gives SnakeYAML's scanner a text that is already in memory. Its own reader copies all that it has looked ahead at for every
 * 1,024 characters, which takes time in the square of a scalar's length. Here each step takes constant time.
 */
final class YamlCursor extends StreamReader {
    private static final int[] NO_SNIPPET = {};

    private final String text;

    /** The scanner counts code points, so these are held apart if the text has any that takes two characters. */
    private final int @Nullable [] codePoints;

    private final int length;
    private int index;
    private int documentStart;
    private int line;
    private int column;

    /** The text must be printable, and have line feeds as its only carriage control. */
    YamlCursor(String text) {
        super("");
        this.text = text;
        length = text.codePointCount(0, text.length());
        codePoints = length == text.length() ? null : text.codePoints().toArray();
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        int at = index + ahead;
        return at >= length ? 0 : codePoints == null ? text.charAt(at) : codePoints[at];
    }

    @Override
    public String prefix(int count) {
        int taken = Math.min(count, length - index);
        return codePoints == null ? text.substring(index, index + taken) : new String(codePoints, index, taken);
    }

    /** The scanner takes no line end this way. */
    @Override
    public String prefixForward(int count) {
        String prefix = prefix(count);
        index += count;
        column += count;
        return prefix;
    }

    @Override
    public void forward() {
        forward(1);
    }

    @Override
    public void forward(int count) {
        for (int left = count; left > 0 && index < length; left--) {
            boolean endsLine = Constant.LINEBR.has(peek());
            line += endsLine ? 1 : 0;
            column = endsLine ? 0 : column + 1;
            index++;
        }
    }

    @Override
    public Mark getMark() {
        return new Mark("text", index, line, column, NO_SNIPPET, 0);
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }

    @Override
    public int getColumn() {
        return column;
    }

    @Override
    public int getDocumentIndex() {
        return index - documentStart;
    }

    @Override
    public void resetDocumentIndex() {
        documentStart = index;
    }
}
