package org.placewright.model.format.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Saves an edited text as its file was saved. A line that the edit left alone keeps its bytes, and new lines get the file's
 * encoding and line ends. Lines are looked up by their text, in linear time.
 */
public final class SavedForm {
    private static final String MARK = "\uFEFF";
    private static final Pattern LINE = Pattern.compile("[^\\r\\n]*+(\\r\\r\\n|\\r\\n|\\r|\\n)|[^\\r\\n]++");

    private SavedForm() {}

    /** The bytes to put in place of a file's, so that {@link SourceFile#read} gives this text. Where its encoding cannot do that, they are UTF-8. */
    public static byte[] of(Path file, String text) {
        try (InputStream in = LimitedInput.open(file, false)) {
            byte[] alike = like(LimitedInput.all(in, file, SourceFile.MAX_BYTES), text);
            return SourceFile.normalised(Encoding.decode(alike)).equals(text)
                    ? alike
                    : text.getBytes(StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw InputError.of(file, e);
        }
    }

    private static byte[] like(byte[] before, String text) {
        Charset found = Encoding.of(before);
        Charset charset = found.equals(StandardCharsets.US_ASCII) ? StandardCharsets.UTF_8 : found;
        // Lines are held with a character for each byte, so that a stray byte comes back as it was.
        Charset raw = "\n".getBytes(charset).length == 1 ? StandardCharsets.ISO_8859_1 : charset;
        String mark = new String(before, charset).startsWith(MARK) ? new String(MARK.getBytes(charset), raw) : "";
        List<MatchResult> saved = LINE.matcher(new String(before, raw).substring(mark.length()))
                .results()
                .toList();
        String lineEnd = saved.stream().findFirst().map(line -> line.group(1)).orElse("\n");
        Map<String, Deque<String>> unused = saved.stream()
                .map(MatchResult::group)
                .collect(Collectors.groupingBy(
                        line -> SourceFile.normalised(new String(line.getBytes(raw), charset)),
                        Collectors.toCollection(ArrayDeque::new)));
        StringBuilder result = new StringBuilder(mark);
        LINE.matcher(text).results().map(MatchResult::group).forEach(line -> {
            Deque<String> same = unused.get(line);
            result.append(
                    same == null || same.isEmpty()
                            ? new String(line.replace("\n", lineEnd).getBytes(charset), raw)
                            : same.remove());
        });
        return result.toString().getBytes(raw);
    }
}
