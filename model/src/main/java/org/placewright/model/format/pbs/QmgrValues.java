package org.placewright.model.format.pbs;

import java.util.regex.Pattern;

/** Text as the value of a qmgr statement. */
public final class QmgrValues {
    /** qmgr has no escapes, and refuses these even inside quotes. */
    private static final Pattern UNWRITABLE = Pattern.compile("[^ -~]|&");

    private QmgrValues() {}

    public static boolean isWritable(String text) {
        return writable(text).equals(text.strip());
    }

    static boolean hasOnlyWritableCharacters(String text) {
        return !UNWRITABLE.matcher(text.replace('\t', ' ')).find();
    }

    /** With what qmgr cannot take replaced. */
    static String writable(String text) {
        String safe = UNWRITABLE.matcher(text).replaceAll("_").strip();
        return safe.contains("'") ? safe.replace('"', '\'') : safe;
    }

    public static String quoted(String text) {
        String safe = writable(text);
        return safe.matches("[\\w.:/-]+") ? safe : safe.contains("\"") ? "'" + safe + "'" : '"' + safe + '"';
    }
}
