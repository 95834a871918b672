package org.placewright.model.format.slurm;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.List;
import org.placewright.model.format.io.Encoding;

/** A {@link ConfText} of a file as it is saved, whatever its encoding, with spans that count bytes. */
public record ConfBytes(byte[] bytes, Charset charset, List<ConfText.Part> parts, List<ConfText.Statement> statements) {
    public static ConfBytes parse(byte[] bytes) {
        Charset charset = Encoding.of(bytes);
        StringBuilder text = new StringBuilder();
        int[] offsets = decode(bytes, charset, text);
        List<ConfText.Statement> statements = new ArrayList<>();
        List<ConfText.Part> parts = ConfText.parts(
                        text.toString(),
                        statement -> statements.add(new ConfText.Statement(
                                statement.line(),
                                inBytes(statement.span(), offsets),
                                statement.settings().stream()
                                        .map(setting -> inBytes(setting, offsets))
                                        .toList(),
                                statement.include().map(setting -> inBytes(setting, offsets)),
                                statement.unread())))
                .stream()
                .map(part -> new ConfText.Part(part.kind(), inBytes(part.span(), offsets)))
                .toList();
        return new ConfBytes(bytes, charset, parts, statements);
    }

    public String text(ConfText.Span span) {
        return new String(bytes, span.start(), span.end() - span.start(), charset);
    }

    /** Appends the text, and returns the offset of each of its characters and of its end. A byte that does not fit is one character. */
    private static int[] decode(byte[] bytes, Charset charset, StringBuilder text) {
        CharsetDecoder decoder = charset.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(2);
        int[] offsets = new int[bytes.length + 1];
        while (in.hasRemaining()) {
            int start = in.position();
            decoder.decode(in, out.clear().limit(1), true);
            if (in.position() == start) {
                // A character beyond the first plane needs both places.
                decoder.decode(in, out.clear(), true);
            }
            if (in.position() == start) {
                out.put('\uFFFD');
                in.get();
            }
            for (int at = 0; at < out.position(); at++) {
                offsets[text.length()] = start;
                text.append(out.get(at));
            }
        }
        offsets[0] = 0;
        offsets[text.length()] = bytes.length;
        return offsets;
    }

    private static ConfText.Setting inBytes(ConfText.Setting setting, int[] offsets) {
        return new ConfText.Setting(
                setting.key(),
                setting.value(),
                setting.isQuoted(),
                inBytes(setting.keySpan(), offsets),
                inBytes(setting.valueSpan(), offsets));
    }

    private static ConfText.Span inBytes(ConfText.Span span, int[] offsets) {
        return new ConfText.Span(offsets[span.start()], offsets[span.end()]);
    }
}
