package org.placewright.model.format.terminal;

import java.util.IdentityHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.format.io.SourceFile;

/** The lines of a text, counted from 0, without a copy of each. */
final class TextLines {
    private final SourceFile file;
    private final String text;
    private final int[] starts;
    private final IdentityHashMap<Pattern, Matcher> matchers = new IdentityHashMap<>();

    TextLines(SourceFile file) {
        this.file = file;
        text = file.text();
        starts =
                IntStream.iterate(0, at -> at <= text.length(), this::nextStart).toArray();
    }

    private int nextStart(int at) {
        int end = text.indexOf('\n', at);
        return end >= 0 ? end + 1 : at < text.length() ? text.length() : at + 1;
    }

    int size() {
        return starts.length - 1;
    }

    String get(int line) {
        return text.substring(starts[line], end(line));
    }

    int length(int line) {
        return end(line) - starts[line];
    }

    int indentation(int line) {
        return contentStart(line) - starts[line];
    }

    boolean isBlank(int line) {
        return contentStart(line) == end(line);
    }

    /** The line's first character after its indentation, which is a line end if it is blank. */
    char first(int line) {
        return isBlank(line) ? '\n' : text.charAt(contentStart(line));
    }

    /** The line's last character before any white space. It must not be blank. */
    char last(int line) {
        int at = end(line) - 1;
        while (text.charAt(at) <= ' ' && at > starts[line]) {
            at--;
        }
        return text.charAt(at);
    }

    boolean startsWithTab(int line) {
        return text.startsWith("\t", starts[line]);
    }

    /** Whether the line starts so, after its indentation. */
    boolean starts(int line, Pattern form) {
        return matcher(form).region(contentStart(line), end(line)).lookingAt();
    }

    /** As {@link #starts}, for a form that may go on into later lines. */
    boolean startsRun(int line, Pattern form) {
        return matcher(form).region(contentStart(line), text.length()).lookingAt();
    }

    SourceFile part(int from, int to) {
        return from == 0 && to == size()
                ? file
                : new SourceFile(file.path(), text.substring(starts[from], starts[to]), file.linesAbove() + from);
    }

    private Matcher matcher(Pattern form) {
        return matchers.computeIfAbsent(form, any -> form.matcher(text));
    }

    private int contentStart(int line) {
        int at = starts[line];
        while (at < end(line) && text.charAt(at) <= ' ') {
            at++;
        }
        return at;
    }

    private int end(int line) {
        int next = starts[line + 1];
        return text.charAt(next - 1) == '\n' ? next - 1 : next;
    }
}
