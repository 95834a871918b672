package org.placewright.model.text;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as PBS and Torque spell them. */
public final class PbsSizes {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,19})([kmgtp]?)([bw]?)");

    private PbsSizes() {}

    public static boolean isSize(String text) {
        return SIZE.matcher(text).matches();
    }

    /** A number without a unit is in bytes, and a word is eight of them. */
    public static long bytes(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw new Refusal(Words.quote(text) + " is not a size such as 64gb; PBS takes whole numbers only");
        }
        long bytes = Sizes.parseBytes(size.group(1) + size.group(2), 1);
        return size.group(3).equalsIgnoreCase("w") ? Math.min(bytes, 1L << 59) * 8 : bytes;
    }

    public static String size(long bytes) {
        return Sizes.exact(bytes).toLowerCase(Locale.ROOT);
    }
}
