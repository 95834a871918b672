package org.placewright.model.format.io;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;

/** Where bytes from outside become text: files, logs that are read by line, and what programs print. */
public final class Encoding {
    private Encoding() {}

    public static String decode(byte[] bytes) {
        return decode(bytes, of(bytes));
    }

    /** A file's text for handing on, from which {@link #encode} gives each stray byte back. */
    public static String exactly(Path file) {
        try (InputStream in = LimitedInput.open(file, false)) {
            byte[] bytes = LimitedInput.all(in, file, SourceFile.MAX_BYTES);
            return decode(bytes, reversible(bytes));
        } catch (IOException e) {
            throw InputError.of(file, e);
        }
    }

    /** As UTF-8, with the stray bytes that {@link #exactly} kept. */
    public static byte[] encode(String text) {
        return LenientUtf8.restore(text);
    }

    static Charset reversible(byte[] head) {
        Charset found = of(head);
        return found instanceof LenientUtf8 ? LenientUtf8.REVERSIBLE : found;
    }

    static String decode(byte[] bytes, Charset charset) {
        if (!(charset instanceof LenientUtf8) || bytes.length == 0 || bytes[bytes.length - 1] >= 0) {
            return new String(bytes, charset);
        }
        // A stray byte at the very end would be taken for half a character, so another byte is put after it.
        String text = new String(Arrays.copyOf(bytes, bytes.length + 1), charset);
        return text.substring(0, text.length() - 1);
    }

    /** The stream must have a mark. A line end is added to it, for the same reason. */
    static Reader reader(InputStream in) throws IOException {
        Charset charset = of(LimitedInput.peek(in, 4));
        return new InputStreamReader(
                new SequenceInputStream(in, new ByteArrayInputStream("\n".getBytes(charset))), charset);
    }

    /** Jackson tells UTF-8, UTF-16 and UTF-32 apart by the first four bytes, with or without a byte order mark. */
    private static Charset of(byte[] head) {
        try (IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false)) {
            JsonEncoding found = new ByteSourceJsonBootstrapper(context, head, 0, head.length).detectEncoding();
            return found == JsonEncoding.UTF8 ? LenientUtf8.READABLE : Charset.forName(found.getJavaName());
        } catch (IOException noOrderOfBytes) {
            return LenientUtf8.READABLE;
        }
    }
}
