package org.placewright.model.format.plan;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.placewright.model.format.io.Encoding;

/**
 * One of the site's files before and after, with a character for each byte. A file that does not exist has no contents.
 *
 * @param name its path within the site's folder
 */
public record FileEdit(String name, Optional<String> before, Optional<String> after) {
    private static final int LINES_OF_CONTEXT = 3;

    public FileEdit reversed() {
        return new FileEdit(name, after, before);
    }

    /** In unified form, for {@code patch -p1}, again with a character for each byte. */
    public String diff() {
        List<String> old = lines(before);
        List<String> hunks = UnifiedDiffUtils.generateUnifiedDiff(
                name, name, old, DiffUtils.diff(old, lines(after)), LINES_OF_CONTEXT);
        return "--- " + heading("a/", before) + "\n+++ " + heading("b/", after) + "\n"
                + hunks.stream()
                        .skip(2)
                        .map(line -> (old.isEmpty() ? line.replaceFirst("^@@ -1,0 ", "@@ -0,0 ") : line) + "\n")
                        .collect(Collectors.joining());
    }

    /** A tab tells patch where a name with a space ends. */
    private String heading(String side, Optional<String> contents) {
        return contents.isEmpty() ? "/dev/null" : side + bytesOf(name) + (name.contains(" ") ? "\t" : "");
    }

    private static List<String> lines(Optional<String> contents) {
        List<String> lines = new ArrayList<>(List.of(contents.orElse("").split("\n", -1)));
        String last = lines.remove(lines.size() - 1);
        if (!last.isEmpty()) {
            lines.add(last + "\n\\ No newline at end of file");
        }
        return lines;
    }

    /** A text as UTF-8, with a character for each byte. */
    public static String bytesOf(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    /** The text that such bytes stand for, in whichever encoding they have. */
    public static String textOf(String bytes) {
        return Encoding.decode(bytes.getBytes(StandardCharsets.ISO_8859_1));
    }
}
