package org.placewright.model.scheduler.slurm;

import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Words;

/** The settings of a node or partition that were kept as Slurm wrote them. One that cannot be read counts as not set, and a check reports it. */
record KeptValues(SortedMap<String, String> values) {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,15}");

    private static final Set<String> ON = Set.of("yes", "true", "up", "1");

    static KeptValues of(PassthroughSettings passthrough) {
        return new KeptValues(passthrough.anyCase(PassthroughSettings.Dialect.SLURM));
    }

    String text(String key) {
        String text = values.getOrDefault(key, "");
        return text.equals("(null)") || text.equals("N/A") ? "" : text;
    }

    long number(String key, long otherwise) {
        return NUMBER.matcher(text(key)).matches() ? Long.parseLong(text(key)) : otherwise;
    }

    int count(String key, int otherwise) {
        return (int) Math.min(Integer.MAX_VALUE, number(key, otherwise));
    }

    boolean isOn(String key) {
        return ON.contains(text(key).toLowerCase(Locale.ROOT));
    }

    /** In lower case. A list that is {@code ALL} is empty. */
    Set<String> names(String key) {
        return text(key).equalsIgnoreCase("ALL")
                ? Set.of()
                : Set.copyOf(Words.list(text(key).toLowerCase(Locale.ROOT)));
    }
}
