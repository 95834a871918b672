package org.placewright.model.check.slurm;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Slurm refuses a host list in which one range has too many names, though it takes the same names in several. */
public final class LongRanges {
    static final int MOST_NAMES = 1 << 16;

    private static final Pattern RANGE = Pattern.compile("(?<=[\\[,])(\\d{1,18})-(\\d{1,18})(?=[\\],])");

    private LongRanges() {}

    static boolean areIn(String hostList) {
        return RANGE.matcher(hostList)
                .results()
                .anyMatch(range -> Long.parseLong(range.group(2)) - Long.parseLong(range.group(1)) >= MOST_NAMES);
    }

    /** For a list that {@link org.placewright.model.text.HostList} has folded. */
    public static String split(String hostList) {
        if (!areIn(hostList)) {
            return hostList;
        }
        return RANGE.matcher(hostList).replaceAll(range -> {
            String padded = "%0" + range.group(1).length() + "d";
            long last = Long.parseLong(range.group(2));
            return LongStream.iterate(
                            Long.parseLong(range.group(1)), first -> first <= last, first -> first + MOST_NAMES)
                    .mapToObj(first -> String.format(
                            Locale.ROOT, padded + "-" + padded, first, Math.min(last, first + MOST_NAMES - 1)))
                    .collect(Collectors.joining(","));
        });
    }
}
