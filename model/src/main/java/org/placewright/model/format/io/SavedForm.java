package org.placewright.model.format.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Saves an edited text as its file was saved. A line that the edit left alone keeps its bytes, and so do the start and the end of
 * a line that it changed. New text gets the file's encoding and line ends. Lines are looked up by their text, in linear time.
 */
public final class SavedForm {
    private static final String MARK = "\uFEFF";
    private static final Pattern LINE = Pattern.compile("[^\\r\\n]*+(?:\\r\\r\\n|\\r\\n|\\r|\\n)|[^\\r\\n]++");

    private final Charset charset;
    private final String mark;
    private final List<String> saved;
    private final List<String> read;
    private final String lineEnd;
    /** For a file in Windows-1252, the byte of each letter. */
    private final Map<Integer, Integer> escapes;

    private SavedForm(byte[] bytes) {
        charset = Encoding.reversible(bytes);
        String text = Encoding.decode(bytes, charset);
        mark = text.startsWith(MARK) ? MARK : "";
        saved = lines(text.substring(mark.length()));
        read = saved.stream().map(SavedForm::readable).toList();
        lineEnd = saved.stream()
                .findFirst()
                .map(SavedForm::end)
                .filter(end -> !end.isEmpty())
                .orElse("\n");
        boolean windows = text.codePoints().anyMatch(LenientUtf8::isEscape)
                && text.codePoints().allMatch(point -> point < 0x80 || LenientUtf8.isEscape(point));
        escapes = IntStream.range(0x80, windows ? 0x100 : 0)
                .boxed()
                .collect(Collectors.toMap(LenientUtf8::letter, LenientUtf8::escape));
    }

    /** The bytes to put in place of a file's, so that {@link SourceFile#read} gives this text. */
    public static byte[] of(Path file, String text) {
        try (InputStream in = LimitedInput.open(file, false)) {
            return new SavedForm(LimitedInput.all(in, file, SourceFile.MAX_BYTES)).bytes(text);
        } catch (IOException e) {
            throw InputError.of(file, e);
        }
    }

    private byte[] bytes(String text) {
        Map<String, Deque<Integer>> unused = new HashMap<>();
        IntStream.range(0, read.size())
                .forEach(at -> unused.computeIfAbsent(read.get(at), line -> new ArrayDeque<>())
                        .add(at));
        StringBuilder result = new StringBuilder(mark);
        int next = 0;
        for (String line : lines(text)) {
            Deque<Integer> same = unused.getOrDefault(line, new ArrayDeque<>());
            if (!same.isEmpty()) {
                next = same.remove();
                result.append(saved.get(next++));
            } else {
                result.append(changed(next < saved.size() ? saved.get(next++) : "", line));
            }
        }
        // A last line may hold only what reading drops, such as DOS's end-of-file mark.
        unused.getOrDefault("", new ArrayDeque<>()).forEach(at -> result.append(saved.get(at)));
        return encode(result.toString());
    }

    private byte[] encode(String text) {
        return charset instanceof LenientUtf8 ? LenientUtf8.restore(text) : text.getBytes(charset);
    }

    /** A new line, with the bytes of as much as it shares with the one in whose place it stands. */
    private String changed(String savedLine, String line) {
        String old = savedLine.substring(0, savedLine.length() - end(savedLine).length());
        String wanted = line.substring(0, line.length() - end(line).length());
        String was = readable(old);
        int most = was.length() == old.length() ? Math.min(was.length(), wanted.length()) : 0;
        int start = 0;
        while (start < most && was.charAt(start) == wanted.charAt(start)) {
            start++;
        }
        int rest = 0;
        while (start + rest < most
                && was.charAt(was.length() - rest - 1) == wanted.charAt(wanted.length() - rest - 1)) {
            rest++;
        }
        String joined = old.substring(0, start)
                + encoded(wanted.substring(start, wanted.length() - rest))
                + old.substring(old.length() - rest);
        // Two stray bytes that come to stand together may spell a letter of UTF-8.
        return (readable(Encoding.decode(encode(joined), charset)).equals(wanted) ? joined : wanted)
                + (end(line).isEmpty() ? "" : end(savedLine).isEmpty() ? lineEnd : end(savedLine));
    }

    /** A letter that Windows-1252 lacks is written as UTF-8, which reads back beside it. */
    private String encoded(String text) {
        return text.codePoints()
                .mapToObj(point -> Character.toString(escapes.getOrDefault(point, point)))
                .collect(Collectors.joining());
    }

    private static String readable(String saved) {
        StringBuilder text = new StringBuilder(saved.length());
        saved.codePoints()
                .forEach(point ->
                        text.appendCodePoint(LenientUtf8.isEscape(point) ? LenientUtf8.letter(point & 0xFF) : point));
        return SourceFile.normalised(text.toString());
    }

    private static List<String> lines(String text) {
        return LINE.matcher(text).results().map(MatchResult::group).toList();
    }

    private static String end(String line) {
        int start = line.length();
        while (start > 0 && (line.charAt(start - 1) == '\n' || line.charAt(start - 1) == '\r')) {
            start--;
        }
        return line.substring(start);
    }
}
