package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Slurm configuration file, parsed so that nothing is lost: its parts, comments too, add up to its text, and each setting knows
 * where it is written. Any text can be parsed, in one pass; what is no setting is kept as such.
 */
public final class ConfText {
    private static final char MARK = '\uFEFF';
    private static final Pattern INCLUDE = Pattern.compile("(?i)\\s*+(include)\\s++(\"?([^\"=]*[^\"=\\s])\"?)\\s*+");

    /** From the start up to the end, which is not included. */
    public record Span(int start, int end) {
        boolean isEmpty() {
            return start == end;
        }
    }

    public enum Kind {
        BYTE_ORDER_MARK,
        SPACE,
        COMMENT,
        /** The backslash that joins a line to the next. */
        CONTINUATION,
        LINE_END,
        KEY,
        EQUALS,
        /** With its quotes and escapes. A continuation divides a value into several parts. */
        VALUE,
        UNREAD
    }

    public record Part(Kind kind, Span span) {}

    /** The value has lost its quotes and escapes, and its span has them. That of a missing value is empty, and follows the sign. */
    public record Setting(String key, String value, boolean isQuoted, Span keySpan, Span valueSpan) {}

    /**
     * A line with those that continue it. It has settings, or is an Include, or is blank.
     *
     * @param line that of its start, counted from 1
     * @param unread what follows the settings and is none
     */
    public record Statement(int line, Span span, List<Setting> settings, Optional<Setting> include, String unread) {}

    private final String text;
    private final Consumer<Statement> statements;
    /** The kind of each character of the text, where parts are wanted. */
    private final Kind @Nullable [] kinds;
    /** The present statement without its comments, escapes and continuations, and where each character of that is in the text. */
    private final StringBuilder logical = new StringBuilder();

    private int[] origins = new int[256];
    private final BitSet escaped = new BitSet();

    private ConfText(String text, Consumer<Statement> statements, Kind @Nullable [] kinds) {
        this.text = text;
        this.statements = statements;
        this.kinds = kinds;
    }

    /** Hands over each statement, without holding them. Spans count the text's characters. */
    static void eachStatement(String text, Consumer<Statement> reader) {
        new ConfText(text, reader, null).read();
    }

    /** Hands over each statement too. */
    static List<Part> parts(String text, Consumer<Statement> reader) {
        Kind[] kinds = new Kind[text.length()];
        Arrays.fill(kinds, Kind.SPACE);
        new ConfText(text, reader, kinds).read();
        List<Part> parts = new ArrayList<>();
        int start = 0;
        for (int at = 1; at <= kinds.length; at++) {
            if (at == kinds.length || kinds[at] != kinds[start]) {
                parts.add(new Part(kinds[start], new Span(start, at)));
                start = at;
            }
        }
        return parts;
    }

    private void read() {
        int at = text.indexOf(MARK) == 0 ? 1 : 0;
        mark(0, at, Kind.BYTE_ORDER_MARK);
        int start = at;
        int firstLine = 1;
        for (int line = 1; at < text.length(); line++) {
            int feed = text.indexOf('\n', at);
            int next = feed < 0 ? text.length() : feed + 1;
            int end = feed < 0 ? next : feed > at && text.charAt(feed - 1) == '\r' ? feed - 1 : feed;
            mark(end, next, Kind.LINE_END);
            if (!append(at, end) || next == text.length()) {
                statements.accept(statement(firstLine, new Span(start, next)));
                logical.setLength(0);
                escaped.clear();
                start = next;
                firstLine = line + 1;
            }
            at = next;
        }
    }

    /** Appends a line without its comment and escapes, and says whether the next continues it. */
    private boolean append(int start, int end) {
        int at = start;
        boolean continues = false;
        while (!continues && at < end && text.charAt(at) != '#') {
            if (text.charAt(at) == '\\') {
                int next = ++at;
                while (next < end && Character.isWhitespace(text.charAt(next))) {
                    next++;
                }
                continues = next == end || (next > at && text.charAt(next) == '#');
                if (continues) {
                    mark(at - 1, at, Kind.CONTINUATION);
                    at = next;
                    continue;
                }
                escaped.set(logical.length());
            }
            if (logical.length() == origins.length) {
                origins = Arrays.copyOf(origins, 2 * origins.length);
            }
            origins[logical.length()] = at;
            logical.append(text.charAt(at++));
        }
        mark(at, end, Kind.COMMENT);
        return continues;
    }

    private Statement statement(int line, Span span) {
        String words = logical.toString();
        Matcher include = INCLUDE.matcher(words);
        if (include.matches()) {
            Setting file = new Setting(
                    include.group(1),
                    include.group(3).strip(),
                    include.group(2).startsWith("\""),
                    marked(include.start(1), include.end(1), Kind.KEY),
                    marked(include.start(2), include.end(2), Kind.VALUE));
            return new Statement(line, span, List.of(), Optional.of(file), "");
        }
        List<Setting> settings = new ArrayList<>();
        Matcher pair = ConfLine.PAIR.matcher(words);
        int end = 0;
        while (pair.find()) {
            Span key = marked(pair.start("key"), pair.end("key"), Kind.KEY);
            Span sign = marked(pair.start("sign"), pair.end("sign"), Kind.EQUALS);
            boolean isQuoted = pair.group("quoted") != null;
            int valueStart = isQuoted ? pair.start("quoted") - 1 : pair.start("plain");
            Span value = valueStart < 0 ? new Span(sign.end(), sign.end()) : marked(valueStart, pair.end(), Kind.VALUE);
            settings.add(new Setting(pair.group("key"), ConfLine.valueOf(pair), isQuoted, key, value));
            end = pair.end();
        }
        String unread = words.substring(end).strip();
        if (!unread.isEmpty()) {
            int start = words.indexOf(unread, end);
            marked(start, start + unread.length(), Kind.UNREAD);
        }
        return new Statement(line, span, settings, Optional.empty(), unread);
    }

    /** Gives some characters of the logical line their kind, and returns where they are in the text. */
    private Span marked(int start, int end, Kind kind) {
        for (int at = start; kinds != null && at < end; at++) {
            mark(origin(at), origins[at] + 1, kind);
        }
        return new Span(origin(start), origins[end - 1] + 1);
    }

    private int origin(int at) {
        return origins[at] - (escaped.get(at) ? 1 : 0);
    }

    private void mark(int start, int end, Kind kind) {
        if (kinds != null) {
            Arrays.fill(kinds, start, end, kind);
        }
    }
}
