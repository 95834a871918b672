package org.placewright.model.format.io;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** The comment that says that Placewright wrote a file, with a checksum that shows whether anybody has changed it since. */
public final class Signature {
    /** How the first line of a scheduler's file ends. */
    public static final String HEADING_END = ", written by Placewright.";

    private static final String WORDS = "Written by Placewright.";
    private static final Pattern CHECKSUM =
            Pattern.compile("\\A(?:.*\\n)??.*[Ww]ritten by Placewright\\.( Checksum ([0-9a-f]{8})\\.)");

    private Signature() {}

    /** The text with its signature, if its format has comments. */
    public static String sign(String fileName, String text) {
        int firstLineEnd = text.indexOf('\n');
        if (hasHeading(text)) {
            return withChecksum(text, firstLineEnd);
        }
        String name = fileName.toLowerCase(Locale.ROOT);
        boolean isMarkup = name.endsWith(".md") || text.startsWith("<");
        if (firstLineEnd < 0 || !(isMarkup || name.endsWith(".dot"))) {
            return text;
        }
        String start = text.substring(0, firstLineEnd + 1) + (isMarkup ? "<!-- " : "  // ") + WORDS;
        return withChecksum(start + (isMarkup ? " -->" : "") + text.substring(firstLineEnd), start.length());
    }

    /** Whether the text is as it was signed; empty if it has no checksum. */
    static Optional<Boolean> isIntact(String text) {
        Matcher found = CHECKSUM.matcher(text);
        return found.lookingAt()
                ? Optional.of(found.group(2)
                        .equals(checksum(text.substring(0, found.start(1)) + text.substring(found.end(1)))))
                : Optional.empty();
    }

    /** Whether it starts as a scheduler's file of an export does, and has no checksum yet. */
    public static boolean hasHeading(String text) {
        return text.startsWith("# ") && text.lines().findFirst().orElse("").endsWith(HEADING_END);
    }

    private static String withChecksum(String text, int at) {
        return text.substring(0, at) + " Checksum " + checksum(text) + "." + text.substring(at);
    }

    /** Git may change line ends. */
    static String checksum(String text) {
        CRC32 sum = new CRC32();
        sum.update(text.replace("\r\n", "\n").getBytes(StandardCharsets.UTF_8));
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }
}
