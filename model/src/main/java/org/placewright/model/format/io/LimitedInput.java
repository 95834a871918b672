package org.placewright.model.format.io;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.text.Sizes;

/** Opens a file, gzipped or not, and takes in no more of it than a limit allows. */
final class LimitedInput {
    /** So much is held without asking how much follows. */
    private static final int HARMLESS_BYTES = 16 << 20;

    /** Only the same text over and over packs better than this. */
    private static final int MAX_EXPANSION = 200;

    private static final int HEAD_BYTES = 4096;
    private static final char ESCAPE = 0x1B;

    private LimitedInput() {}

    /** With a mark. For a file that is read in passing, gzip's expansion is limited in place of its size. */
    static InputStream open(Path path, boolean inPassing) throws IOException {
        if (Files.isDirectory(path)) {
            throw new Place(path.toString(), 0).error("this is a folder, not a file");
        }
        path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
        InputStream in = new BufferedInputStream(new FileInputStream(path.toFile()));
        try {
            return isGzip(peek(in, 2))
                    ? new BufferedInputStream(inPassing ? new Expansion(in, path) : new GZIPInputStream(in, 1 << 16))
                    : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    static boolean isPacked(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return isGzip(in.readNBytes(2));
        }
    }

    private static boolean isGzip(byte[] head) {
        return head.length == 2 && head[0] == 0x1f && head[1] == (byte) 0x8b;
    }

    /** About one byte in ten of a binary file is a control character. A text may have a few strays. */
    static void requireText(InputStream in, Path path) throws IOException {
        String head = Encoding.decode(peek(in, HEAD_BYTES));
        long controls = head.chars()
                .filter(c -> c < ' ' && !Character.isWhitespace(c) && c != ESCAPE)
                .count();
        if (head.indexOf(0) >= 0 && controls > 1 + head.length() / 50) {
            throw new Place(path.toString(), 0)
                    .error("this is a binary file, not text"
                            + (head.startsWith("PK")
                                    ? "; save a spreadsheet as CSV"
                                    : ", or UTF-16 without its byte order mark"));
        }
    }

    static byte[] peek(InputStream in, int bytes) throws IOException {
        in.mark(bytes);
        byte[] head = in.readNBytes(bytes);
        in.reset();
        return head;
    }

    /** A long stream of unknown length waits on disk until it has ended, since the limit may be more than the heap. */
    static byte[] all(InputStream in, Path path, int limit) throws IOException {
        requireRoom(path, Files.isRegularFile(path) ? Files.size(path) : 0, limit);
        byte[] head = in.readNBytes(HARMLESS_BYTES);
        if (head.length < HARMLESS_BYTES) {
            return head;
        }
        if (Files.isRegularFile(path)) {
            long size = measure(path, limit);
            byte[] bytes = Arrays.copyOf(head, (int) Math.max(size, head.length));
            int more = in.readNBytes(bytes, head.length, bytes.length - head.length);
            return head.length + more == bytes.length ? bytes : Arrays.copyOf(bytes, head.length + more);
        }
        Path spool = Files.createTempFile("placewright", ".input");
        try {
            try (OutputStream out = Files.newOutputStream(spool)) {
                out.write(head);
                copy(in, out, path, head.length, limit);
            }
            return Files.readAllBytes(spool);
        } finally {
            Files.delete(spool);
        }
    }

    static long measure(Path path, int limit) throws IOException {
        try (InputStream again = open(path, false)) {
            return copy(again, OutputStream.nullOutputStream(), path, 0, limit);
        }
    }

    private static long copy(InputStream in, OutputStream out, Path path, long before, int limit) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long size = before;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            size += count;
            requireRoom(path, size, limit);
            out.write(buffer, 0, count);
        }
        return size;
    }

    private static void requireRoom(Path path, long size, int limit) {
        if (size > limit) {
            throw new Place(path.toString(), 0).error("the file is larger than the limit of " + Sizes.exact(limit));
        }
    }

    /** A text that is too large to hold. One that comes through a pipe waits on disk, under no name. */
    static final class Rereadable implements AutoCloseable {
        private final Path path;
        private final @Nullable FileChannel spool;

        Rereadable(Path path) throws IOException {
            this.path = path;
            try (InputStream in = LimitedInput.open(path, true)) {
                requireText(in, path);
                spool = Files.isRegularFile(path)
                        ? null
                        : FileChannel.open(
                                Files.createTempFile("placewright", ".input"),
                                StandardOpenOption.READ,
                                StandardOpenOption.WRITE,
                                StandardOpenOption.DELETE_ON_CLOSE);
                if (spool != null) {
                    in.transferTo(Channels.newOutputStream(spool));
                }
            }
        }

        /** From the start. Only the stream that was opened last may be read. */
        InputStream open() throws IOException {
            return spool == null ? LimitedInput.open(path, true) : Channels.newInputStream(spool.position(0));
        }

        Charset encoding() throws IOException {
            if (spool != null) {
                return Encoding.of(open());
            }
            try (InputStream in = open()) {
                return Encoding.of(in);
            }
        }

        @Override
        public void close() throws IOException {
            if (spool != null) {
                spool.close();
            }
        }
    }

    private static final class Expansion extends GZIPInputStream {
        private final Path path;
        private long packed;
        private long unpacked;

        Expansion(InputStream in, Path path) throws IOException {
            super(in, 1 << 12);
            this.path = path;
        }

        @Override
        protected void fill() throws IOException {
            super.fill();
            packed += len;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            // The inflater counts for one member alone, and a file may be several joined.
            unpacked += count < 0 ? 0 : count;
            if (unpacked > HARMLESS_BYTES && unpacked > MAX_EXPANSION * packed) {
                throw new Place(path.toString(), 0)
                        .error("the file expands more than the limit of " + MAX_EXPANSION
                                + " times; unpack it first if it is a real log");
            }
            return count;
        }
    }
}
