package org.placewright.model.format.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.Words;

/**
 * A text file, decoded the same however it was saved: gzipped or not, any usual encoding, any line ends.
 *
 * @param linesAbove how many of the file's lines come before the text, where that is only a part of the file
 */
public record SourceFile(Path path, String text, int linesAbove) {
    public static final int MAX_BYTES = 256 << 20;
    private static final int HEAD_CHARACTERS = 1 << 18;

    public SourceFile {
        text = normalised(text);
    }

    public SourceFile(Path path, String text) {
        this(path, text, 0);
    }

    public static SourceFile read(Path path) {
        return new SourceFile(path, rawText(path));
    }

    /** With the line ends and control sequences that it was saved with. */
    public static String rawText(Path path) {
        Cancellation.check();
        try (InputStream in = LimitedInput.open(path, false)) {
            LimitedInput.requireText(in, path);
            return Encoding.decode(LimitedInput.all(in, path, MAX_BYTES));
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }

    /** Hands over the lines of a file that may be too large to hold. */
    public static void eachLine(Path path, BiConsumer<String, Place> reader) {
        eachRawLine(path, (line, place) -> reader.accept(clean(line), place));
    }

    /** As {@link #eachLine}, with the control sequences that a terminal was sent. */
    public static void eachRawLine(Path path, BiConsumer<String, Place> reader) {
        try (LimitedInput.Rereadable file = new LimitedInput.Rereadable(path)) {
            Charset charset = file.encoding();
            try (Reader in = new InputStreamReader(file.open(), charset)) {
                Lines.each(in, path.toString(), reader);
            }
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }

    /** Several files as a message names them. */
    public static String names(List<SourceFile> files) {
        return Words.some(
                files.stream().map(file -> file.path().toString()).distinct().toList(), 3);
    }

    /** Looks for a format's marks. They come early, and a search of all of a large file for every format would be slow. */
    public Matcher inHead(Pattern marks) {
        return marks.matcher(text)
                .region(0, Math.min(text.length(), HEAD_CHARACTERS))
                .useAnchoringBounds(false);
    }

    public boolean shows(Pattern marks) {
        return inHead(marks).find();
    }

    /** Whether the last line lacks its line end, as when output is cut short. */
    public boolean endsAbruptly() {
        return !text.substring(text.lastIndexOf('\n') + 1).isBlank();
    }

    public List<String> lines() {
        Cancellation.check();
        return text.lines().toList();
    }

    /** The line is counted within the text, and 0 is the file as a whole. */
    public Place place(int line) {
        return new Place(path.toString(), line > 0 ? linesAbove + line : 0);
    }

    /** Another text for the same lines of the file. */
    public SourceFile withText(String other) {
        return new SourceFile(path, other, linesAbove);
    }

    /** Parts of one file, with blank lines for what lies between them. */
    public static SourceFile joined(List<SourceFile> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        StringBuilder text = new StringBuilder();
        long lines = parts.get(0).linesAbove;
        for (SourceFile part : parts) {
            for (; lines < part.linesAbove; lines++) {
                text.append('\n');
            }
            text.append(part.text);
            lines += part.text.chars().filter(c -> c == '\n').count();
        }
        return parts.get(0).withText(text.toString());
    }

    public static String normalised(String text) {
        return clean(
                text.indexOf('\r') < 0
                        ? text
                        : text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', '\n'));
    }

    /** Drops byte order marks, a terminal's colours and DOS's end-of-file mark, and turns the spaces that web pages paste into plain ones. */
    public static String clean(String text) {
        // Looking for one character is far quicker than replacing none.
        if (text.indexOf('\u001B') < 0
                && text.indexOf('\uFEFF') < 0
                && text.indexOf('\u001A') < 0
                && text.indexOf('\u00A0') < 0) {
            return text;
        }
        return (text.indexOf('\u001B') < 0 ? text : text.replaceAll("\u001B\\[[0-9;]*[mK]", ""))
                .replace("\uFEFF", "")
                .replace("\u001A", "")
                .replace('\u00A0', ' ');
    }
}
