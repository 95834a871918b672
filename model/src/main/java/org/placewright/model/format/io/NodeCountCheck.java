package org.placewright.model.format.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/**
 * Counts the nodes of a large file while it streams past, since a file that gives each of too many nodes a record may not fit
 * the heap. It takes linear time, and holds only a fingerprint of each name. What is malformed counts as nothing, and is left
 * to the reader.
 */
public final class NodeCountCheck {
    /** A smaller file can be held, and is counted by its reader. */
    private static final int LEAST_BYTES = 8 << 20;

    private static final int LEAST_PACKED_BYTES = 1 << 20;
    private static final int HEAD_BYTES = 1 << 18;
    private static final int PIECE_LENGTH = 1 << 14;
    private static final Pattern REST_OF_A_LIST =
            Pattern.compile(" ?(?:[^\\s\"'}=,\\[\\]]++|\\[[^\\]]*+]|,(?! \\w++:) ?)*+");

    /** Finds the names of nodes in one format. */
    public interface Finder {
        void find(Reader text, NodeCountCheck count) throws IOException;
    }

    private final String file;
    private final DistinctNames nodes = new DistinctNames(NodeTable::checkSize);

    private NodeCountCheck(String file) {
        this.file = file;
    }

    /** Refuses a file at the line where it passes the limit. Its start says which finder it needs. */
    public static void run(Path path, Function<SourceFile, Optional<Finder>> finderFor) {
        try {
            long size = Files.isRegularFile(path) ? Files.size(path) : 0;
            if (size < LEAST_PACKED_BYTES
                    || size > SourceFile.MAX_BYTES
                    || (size < LEAST_BYTES && !LimitedInput.isPacked(path))) {
                return;
            }
            try (InputStream in = LimitedInput.open(path, false)) {
                byte[] head = LimitedInput.peek(in, HEAD_BYTES);
                Charset found = Encoding.of(head);
                Charset charset = found.equals(StandardCharsets.US_ASCII) ? StandardCharsets.UTF_8 : found;
                Optional<Finder> finder = finderFor.apply(new SourceFile(path, new String(head, charset)));
                if (finder.isPresent()) {
                    LimitedInput.measure(path, SourceFile.MAX_BYTES);
                    NodeCountCheck count = new NodeCountCheck(path.toString());
                    finder.get().find(new InputStreamReader(in, charset), count);
                    count.nodes.finish();
                }
            }
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }

    /** For a format in which a function can take a host list, or nothing, from each line. */
    public static Finder byLine(UnaryOperator<String> hostListIn) {
        return bySeparator('\n', hostListIn);
    }

    /** As {@link #byLine}, where another character also ends a line. */
    public static Finder bySeparator(char separator, UnaryOperator<String> hostListIn) {
        return (text, count) -> {
            try (Writer pieces = count.new Pieces(1, separator, hostListIn)) {
                text.transferTo(pieces);
            }
        };
    }

    /** Takes one host list of any length, which ends when the writer is closed. */
    public Writer hostList(int line) {
        return new Pieces(line, '\n', list -> list);
    }

    /** Cuts a text into lines, and a long line at its commas, so that none of it is held for long. */
    private final class Pieces extends Writer {
        private final char separator;
        private final UnaryOperator<String> hostListIn;
        private final StringBuilder piece = new StringBuilder();
        private int line;
        private boolean startsLine = true;
        private boolean inList;

        private Pieces(int line, char separator, UnaryOperator<String> hostListIn) {
            this.line = line;
            this.separator = separator;
            this.hostListIn = hostListIn;
        }

        @Override
        public void write(char[] buffer, int offset, int length) {
            int start = offset;
            for (int at = offset; at < offset + length; at++) {
                char c = buffer[at];
                boolean endsLine = c == '\n' || c == separator;
                int held = piece.length() + at - start;
                if (endsLine || (held > PIECE_LENGTH && (c == ',' || held > 2 * PIECE_LENGTH))) {
                    piece.append(buffer, start, at - start);
                    start = at + 1;
                    hand(endsLine);
                    line += c == '\n' ? 1 : 0;
                }
            }
            piece.append(buffer, start, offset + length - start);
        }

        private void hand(boolean endsLine) {
            String text = piece.toString().stripTrailing();
            piece.setLength(0);
            Matcher rest = inList ? REST_OF_A_LIST.matcher(text) : null;
            String list = startsLine ? hostListIn.apply(text) : rest != null && rest.lookingAt() ? rest.group() : "";
            inList = !endsLine && !list.isEmpty() && text.endsWith(list);
            startsLine = endsLine;
            add(list, new Place(file, line));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {
            hand(true);
        }
    }

    private void add(String hostList, Place place) {
        if (hostList.isEmpty()) {
            return;
        }
        Cancellation.check();
        FoldedNames names;
        try {
            names = HostList.parse(hostList);
        } catch (Refusal malformed) {
            return;
        }
        nodes.add(place, names);
    }
}
