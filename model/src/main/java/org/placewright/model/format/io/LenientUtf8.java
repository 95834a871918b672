package org.placewright.model.format.io;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.function.IntUnaryOperator;

/**
 * UTF-8 in which each stray byte has a character of its own. Java's decoder gives them all the same one, so that two names
 * become one. A guess at the whole file's encoding would let one stray byte change every other name, and a log holds what each
 * user's terminal sent.
 */
final class LenientUtf8 extends Charset {
    /** A stray byte is the letter that it is in Windows-1252, so a file that was saved so reads right throughout. */
    static final Charset READABLE = new LenientUtf8("x-utf-8-readable", LenientUtf8::letter);

    /** A stray byte is half a surrogate pair, which no valid text holds, so that {@link #restore} can put it back. */
    static final Charset REVERSIBLE = new LenientUtf8("x-utf-8-reversible", LenientUtf8::escape);

    private static final int ESCAPES = 0xDC00;
    private static final int PRIVATE_USE = 0xF700;

    private final IntUnaryOperator stray;

    private LenientUtf8(String name, IntUnaryOperator stray) {
        super(name, null);
        this.stray = stray;
    }

    static int escape(int strayByte) {
        return ESCAPES + strayByte;
    }

    static boolean isEscape(int codePoint) {
        return codePoint >= escape(0x80) && codePoint <= escape(0xFF);
    }

    /** The bytes of a text that {@link #REVERSIBLE} decoded. */
    static byte[] restore(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
        text.codePoints().forEach(point -> {
            if (point < 0x80 || isEscape(point)) {
                bytes.write(point);
            } else {
                bytes.writeBytes(Character.toString(point).getBytes(StandardCharsets.UTF_8));
            }
        });
        return bytes.toByteArray();
    }

    /** Windows-1252 has no letter for five bytes. */
    static int letter(int strayByte) {
        char letter = new String(new byte[] {(byte) strayByte}, Charset.forName("windows-1252")).charAt(0);
        return letter == '\uFFFD' ? PRIVATE_USE + strayByte : letter;
    }

    @Override
    public CharsetDecoder newDecoder() {
        CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
        return new CharsetDecoder(this, 1, 1) {
            @Override
            protected CoderResult decodeLoop(ByteBuffer in, CharBuffer out) {
                CoderResult result = utf8.decode(in, out, false);
                while (result.isMalformed() && out.hasRemaining()) {
                    out.put((char) stray.applyAsInt(Byte.toUnsignedInt(in.get())));
                    result = utf8.decode(in, out, false);
                }
                return result.isMalformed() ? CoderResult.OVERFLOW : result;
            }
        };
    }

    @Override
    public CharsetEncoder newEncoder() {
        return StandardCharsets.UTF_8.newEncoder();
    }

    @Override
    public boolean contains(Charset other) {
        return StandardCharsets.UTF_8.contains(other);
    }
}
