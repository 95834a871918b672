package org.placewright.model.format.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Words;

/** A text file, decoded the same however it was saved: gzipped or not, any usual encoding, any line ends. */
public record SourceFile(Path path, String text) {
    public static final int MAX_BYTES = 256 << 20;
    private static final int SNIFFED_BYTES = 4096;
    private static final int HEAD_CHARACTERS = 1 << 18;

    public SourceFile {
        text = clean(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', '\n'));
    }

    public static SourceFile read(Path path) {
        try (InputStream in = Intake.open(path, false)) {
            Charset charset = sniff(in, path);
            return new SourceFile(path, decode(Intake.all(in, path, MAX_BYTES), charset));
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }

    /** Hands over the lines of a file that may be too large to hold. */
    public static void eachLine(Path path, BiConsumer<String, Place> reader) {
        try (InputStream in = Intake.open(path, true)) {
            Lines.each(
                    new InputStreamReader(in, sniff(in, path)),
                    path.toString(),
                    (line, place) -> reader.accept(clean(line), place));
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }

    /** Several files as a message names them. */
    public static String names(List<SourceFile> files) {
        return Words.some(files.stream().map(file -> file.path().toString()).toList(), 3);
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
        return text.lines().toList();
    }

    public Place place(int line) {
        return new Place(path.toString(), line);
    }

    /** Drops byte order marks, a terminal's colours and DOS's end-of-file mark, and turns the spaces that web pages paste into plain ones. */
    private static String clean(String text) {
        return (text.indexOf('\u001B') < 0 ? text : text.replaceAll("\u001B\\[[0-9;]*[mK]", ""))
                .replace("\uFEFF", "")
                .replace("\u001A", "")
                .replace('\u00A0', ' ');
    }

    /** UTF-16 shows by its byte order mark, or by a zero in nearly every other byte. */
    private static Charset sniff(InputStream in, Path path) throws IOException {
        byte[] head = Intake.peek(in, SNIFFED_BYTES);
        int[] zeros = new int[2];
        for (int i = 0; i < head.length; i++) {
            zeros[i % 2] += head[i] == 0 ? 1 : 0;
        }
        int mark = head.length < 2 ? 0 : (head[0] & 0xff) << 8 | (head[1] & 0xff);
        if (mark == 0xfffe || (zeros[0] == 0 && zeros[1] > head.length / 3)) {
            return StandardCharsets.UTF_16LE;
        }
        if (mark == 0xfeff || (zeros[1] == 0 && zeros[0] > head.length / 3)) {
            return StandardCharsets.UTF_16BE;
        }
        if (zeros[0] + zeros[1] > 0) {
            throw new Place(path.toString(), 0).error("this is a binary file, not text");
        }
        return StandardCharsets.UTF_8;
    }

    private static String decode(byte[] bytes, Charset charset) {
        String text = new String(bytes, charset);
        // Only a strict decoder tells a real replacement character from a fault, and it takes twice the memory.
        if (text.indexOf('\uFFFD') < 0) {
            return text;
        }
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notUnicode) {
            return new String(
                    bytes, charset.equals(StandardCharsets.UTF_8) ? Charset.forName("windows-1252") : charset);
        }
    }
}
