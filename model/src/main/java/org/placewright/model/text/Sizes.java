package org.placewright.model.text;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of memory and disk. Units are powers of 1,024, as in every scheduler. */
public final class Sizes {
    public static final long MIB = 1L << 20;
    private static final String UNITS = "KMGTP";
    private static final Pattern SIZE =
            Pattern.compile("([0-9]{1,19}(?:\\.[0-9]{1,9})?) *(?:([kmgtp])(?:i?b)?|(b))?", Pattern.CASE_INSENSITIVE);

    private Sizes() {}

    /** A bare number is in MB. */
    public static long parseMebibytes(String text) {
        return Math.floorDiv(parseBytes(text, MIB) + MIB - 1, MIB);
    }

    public static long parseBytes(String text, long bareUnit) {
        Matcher size = SIZE.matcher(text.strip());
        if (!size.matches()) {
            throw new Refusal(Words.quote(text) + " is not a size such as 64GB or 187000MB");
        }
        long unit = size.group(3) != null ? 1 : bareUnit;
        if (size.group(2) != null) {
            unit = 1L << (10 * (UNITS.indexOf(size.group(2).toUpperCase(Locale.ROOT)) + 1));
        }
        BigDecimal bytes = new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(unit));
        if (bytes.compareTo(BigDecimal.valueOf(1L << 62)) > 0) {
            throw new Refusal("the size " + Words.quote(text) + " is too large");
        }
        return bytes.longValue();
    }

    /** The shortest form that loses nothing. */
    public static String exact(long bytes) {
        long amount = bytes;
        int unit = -1;
        while (amount != 0 && amount % 1024 == 0 && unit + 1 < UNITS.length()) {
            amount /= 1024;
            unit++;
        }
        return amount + (unit < 0 ? "B" : UNITS.charAt(unit) + "B");
    }

    public static String exactMebibytes(long mebibytes) {
        return exact(mebibytes * MIB);
    }

    /** Rounded, for reading. */
    public static String roughMebibytes(long mebibytes) {
        double amount = (double) mebibytes;
        int unit = 1;
        while (amount >= 1024 && unit + 1 < UNITS.length()) {
            amount /= 1024;
            unit++;
        }
        return Words.decimal(amount, 1) + " " + UNITS.charAt(unit) + "B";
    }
}
