package org.placewright.model.format.io;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Optional;
import org.mozilla.universalchardet.UniversalDetector;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The one place in which a file's bytes get their encoding, which juniversalchardet recognises. */
public final class Encoding {
    private Encoding() {}

    public static String decode(byte[] bytes) {
        return new String(bytes, of(bytes));
    }

    public static Charset of(byte[] bytes) {
        try {
            return of(new ByteArrayInputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads as far as it needs to, which for plain ASCII is to the end. */
    static Charset of(InputStream in) throws IOException {
        return Charset.forName(Optional.ofNullable(UniversalDetector.detectCharset(in))
                .filter(Charset::isSupported)
                .orElse("windows-1252"));
    }

    /** Every byte that does not fit a file's encoding becomes the same character, so two such names could become one. */
    public static String checkedName(String name) {
        if (name.indexOf('\uFFFD') >= 0) {
            throw new Refusal("the name " + Words.quote(name)
                    + " is in another encoding than the rest of the file; save all of it as UTF-8");
        }
        return name;
    }
}
