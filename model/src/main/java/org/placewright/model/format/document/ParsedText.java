package org.placewright.model.format.document;

import java.util.Arrays;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.placewright.model.format.io.SourceFile;

/** A document's text with the places of its values, lines and comments. The text always ends with a line end. */
final class ParsedText {
    private static final LastResultCache<ParsedText> LAST = new LastResultCache<>(ParsedText::new);

    final String text;
    final boolean isJson;
    final SyntaxNode root;
    private final int[] lineStarts;
    private final NavigableSet<Integer> comments = new TreeSet<>();

    private ParsedText(SourceFile file) {
        text = file.text().endsWith("\n") ? file.text() : file.text() + "\n";
        isJson = DocReader.isJson(file);
        root = isJson ? JsonSyntax.read(file) : YamlSyntax.read(file);
        lineStarts = IntStream.iterate(0, at -> at >= 0, at -> at == text.length() ? -1 : text.indexOf('\n', at) + 1)
                .toArray();
        findComments(findComments(root, 0), text.length());
    }

    static ParsedText of(SourceFile file) {
        return LAST.of(file);
    }

    /** The offset of the next character that is neither white space nor in a comment, from a place between values. */
    static int nextToken(String text, int from) {
        int at = from;
        while (at < text.length() && (Character.isWhitespace(text.charAt(at)) || text.charAt(at) == '#')) {
            int next = text.charAt(at) == '#' ? text.indexOf('\n', at) : at + 1;
            at = next < 0 ? text.length() : next;
        }
        return at;
    }

    /** The offset of a mark such as a comma if it is the next token, or -1. */
    int next(char mark, int from) {
        int at = nextToken(text, from);
        return at < text.length() && text.charAt(at) == mark ? at : -1;
    }

    int lineStart(int at) {
        int line = Arrays.binarySearch(lineStarts, at);
        return lineStarts[line >= 0 ? line : -line - 2];
    }

    /** The start of the next line. */
    int lineEnd(int at) {
        int line = Arrays.binarySearch(lineStarts, at);
        return lineStarts[Math.min(lineStarts.length - 1, line >= 0 ? line + 1 : -line - 1)];
    }

    boolean sameLine(int one, int other) {
        return lineStart(one) == lineStart(other);
    }

    int column(int at) {
        return at - lineStart(at);
    }

    /** The white space that the line starts with. */
    String indent(int at) {
        return text.substring(lineStart(at), afterSpaces(lineStart(at)));
    }

    int afterSpaces(int from) {
        int at = from;
        while (at < text.length() && isSpace(at)) {
            at++;
        }
        return at;
    }

    int beforeSpaces(int from) {
        int at = from;
        while (at > 0 && isSpace(at - 1)) {
            at--;
        }
        return at;
    }

    boolean startsLine(int at) {
        return beforeSpaces(at) == lineStart(at);
    }

    /** Whether at most a comment follows on the line. */
    boolean endsLine(int at) {
        return text.startsWith("\n", afterSpaces(at)) || comments.contains(afterSpaces(at));
    }

    boolean isBlankLine(int lineStart) {
        return text.startsWith("\n", afterSpaces(lineStart));
    }

    boolean isCommentLine(int lineStart) {
        return comments.contains(afterSpaces(lineStart));
    }

    boolean followsBlankLine(int lineStart) {
        return lineStart > 0 && isBlankLine(lineStart(lineStart - 1));
    }

    /** The start of the comment lines directly above an entry, or else of its own line. */
    int top(SyntaxNode.Entry entry) {
        int top = lineStart(entry.start());
        while (top > 0 && isCommentLine(lineStart(top - 1)) && indent(top - 1).length() <= column(entry.start())) {
            top = lineStart(top - 1);
        }
        return top;
    }

    /** The end of an entry's last line, and of the comment lines under it that are indented further than it is. */
    int bottom(SyntaxNode.Entry entry) {
        int bottom = lineEnd(entry.end());
        while (isCommentLine(bottom) && indent(bottom).length() > column(entry.start())) {
            bottom = lineEnd(bottom);
        }
        return bottom;
    }

    /** The offsets of the comments that start in a range. */
    NavigableSet<Integer> comments(int from, int to) {
        return comments.subSet(from, true, Math.max(from, to), false);
    }

    String comment(int start) {
        return text.substring(start, lineEnd(start) - 1);
    }

    private boolean isSpace(int at) {
        return text.charAt(at) == ' ' || text.charAt(at) == '\t';
    }

    /** Outside the scalars, every {@code #} starts a comment. Returns the offset up to which it has looked. */
    private int findComments(SyntaxNode value, int from) {
        if (value instanceof SyntaxNode.Scalar scalar) {
            findComments(from, scalar.style() == SyntaxNode.Style.BLOCK ? lineEnd(scalar.start()) : scalar.start());
            return Math.max(from, scalar.end());
        }
        int at = from;
        for (SyntaxNode.Entry entry : value.entries()) {
            SyntaxNode.Scalar key = entry.key();
            at = findComments(entry.value(), key == null ? at : findComments(key, at));
        }
        return at;
    }

    private void findComments(int from, int to) {
        int at = from;
        while (at < to) {
            if (text.charAt(at) == '#') {
                comments.add(at);
                at = lineEnd(at);
            } else {
                at++;
            }
        }
    }
}
