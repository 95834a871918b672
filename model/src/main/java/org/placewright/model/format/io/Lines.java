package org.placewright.model.format.io;

import java.io.IOException;
import java.io.Reader;
import java.util.function.BiConsumer;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Splits a stream into lines, as {@link BufferedReader} does, but refuses one that goes on without end. */
final class Lines {
    private static final int MAX_LENGTH = 16 << 20;
    private static final int MAX_LINES = 100_000_000;

    private static final char ESCAPE = 0x1B;

    private Lines() {}

    static void each(Reader in, String file, BiConsumer<String, Place> reader) throws IOException {
        char[] buffer = new char[1 << 14];
        StringBuilder line = new StringBuilder();
        int number = 1;
        int returns = 0;
        boolean hasControls = false;
        int count = in.read(buffer);
        String head = new String(buffer, 0, Math.max(0, count));
        boolean hasLineFeeds = head.indexOf('\n') >= 0;
        boolean isTypescript = head.startsWith("Script started on ");
        for (; count >= 0; count = in.read(buffer)) {
            Cancellation.check();
            int start = 0;
            for (int at = 0; at < count; at++) {
                char c = buffer[at];
                if (c > ESCAPE && returns == 0) {
                    continue;
                }
                if (returns > 0 && c != '\n' && c != '\r') {
                    // On a terminal, a return without a line feed goes back to the start of the same line.
                    if (hasLineFeeds && (hasControls || isTypescript)) {
                        line.append('\r');
                    } else {
                        for (; returns > 0; returns--) {
                            hand(line, new Place(file, number++), reader);
                        }
                        hasControls = false;
                    }
                }
                if (c == '\n' || c == '\r') {
                    line.append(buffer, start, at - start);
                    start = at + 1;
                }
                if (c == '\n') {
                    hand(line, new Place(file, number++), reader);
                    hasControls = false;
                }
                returns = c == '\r' ? Math.min(returns + 1, MAX_LINES) : 0;
                hasControls |= c == ESCAPE || c == '\b';
            }
            requireRoom(line.append(buffer, start, count - start), new Place(file, number));
        }
        if (!line.isEmpty()) {
            hand(line, new Place(file, number), reader);
        }
    }

    private static void hand(StringBuilder line, Place place, BiConsumer<String, Place> reader) {
        requireRoom(line, place);
        reader.accept(line.toString(), place);
        line.setLength(0);
    }

    private static void requireRoom(StringBuilder line, Place place) {
        if (line.length() > MAX_LENGTH) {
            throw place.error("this line is longer than the limit of " + Sizes.exact(MAX_LENGTH));
        }
        if (place.line() > MAX_LINES + (line.isEmpty() ? 1 : 0)) {
            throw place.error("the file has more than the limit of " + Words.number(MAX_LINES) + " lines");
        }
    }
}
