package org.placewright.model.format.text;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.placewright.model.cluster.Sizes;
import org.placewright.model.cluster.Words;

/** A text file, decoded the same however it was saved: gzipped or not, any usual encoding, any line ends. */
public record SourceFile(Path path, String text) {
    private static final int MAX_BYTES = 256 << 20;
    private static final int SNIFFED_BYTES = 4096;
    private static final int HEAD_CHARACTERS = 1 << 18;

    public SourceFile {
        text = clean(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', '\n'));
    }

    public static SourceFile read(Path path) {
        try (InputStream in = open(path)) {
            Charset charset = sniff(in, path);
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new Place(path.toString(), 0)
                        .error("the file is larger than the limit of " + Sizes.exact(MAX_BYTES));
            }
            return new SourceFile(path, decode(bytes, charset));
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }

    /** Hands over the lines of a file that may be too large to hold. */
    public static void eachLine(Path path, BiConsumer<String, Place> reader) {
        try (InputStream in = open(path);
                BufferedReader lines = new BufferedReader(new InputStreamReader(in, sniff(in, path)))) {
            String file = path.toString();
            int number = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                reader.accept(clean(line), new Place(file, ++number));
            }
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

    private static InputStream open(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw new Place(path.toString(), 0).error("this is a folder, not a file");
        }
        InputStream in = new BufferedInputStream(
                new FileInputStream(requireReadable(path).toFile()));
        try {
            byte[] head = peek(in);
            return head.length >= 2 && head[0] == 0x1f && head[1] == (byte) 0x8b
                    ? new BufferedInputStream(new GZIPInputStream(in, 1 << 16))
                    : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    private static Path requireReadable(Path path) throws IOException {
        path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
        return path;
    }

    private static byte[] peek(InputStream in) throws IOException {
        in.mark(SNIFFED_BYTES);
        byte[] head = in.readNBytes(SNIFFED_BYTES);
        in.reset();
        return head;
    }

    /** UTF-16 shows by its byte order mark, or by a zero in nearly every other byte. */
    private static Charset sniff(InputStream in, Path path) throws IOException {
        byte[] head = peek(in);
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
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notUnicode) {
            return new String(
                    bytes, charset.equals(StandardCharsets.UTF_8) ? Charset.forName("windows-1252") : charset);
        }
    }
}
