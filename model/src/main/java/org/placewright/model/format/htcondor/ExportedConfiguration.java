package org.placewright.model.format.htcondor;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Reads the configuration that an export wrote. */
final class ExportedConfiguration {
    private static final Pattern MARK = Pattern.compile("(?m)^[ \\t]*" + CondorWriter.MACHINES + "[ \\t]*=");
    private static final Pattern SETTING = Pattern.compile("([\\w.]+)\\s*=\\s*(.*)");
    private static final int MAX_GROWTH = 1 << 16;
    private static final Map<String, AdKey> KNOBS = Map.of(
            "NUM_CPUS",
            AdKey.TOTAL_CPUS,
            "MEMORY",
            AdKey.TOTAL_MEMORY,
            CondorWriter.GPUS,
            AdKey.TOTAL_GPUS,
            "START",
            AdKey.START);

    private final Map<String, String> macros = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Place> places = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final SourceFile file;

    ExportedConfiguration(SourceFile file) {
        this.file = file;
        List<String> lines = file.lines();
        long grown = 0;
        for (int at = 0; at < lines.size(); at++) {
            Matcher setting = SETTING.matcher(lines.get(at).strip());
            if (setting.matches()) {
                String name = setting.group(1);
                String old = macros.getOrDefault(name, "");
                String[] around = setting.group(2).split(Pattern.quote("$(" + name + ")"), -1);
                // Once is how a list is lengthened; more often, a value doubles with each line.
                grown += Math.max(0, around.length - 2L) * old.length();
                if (grown > MAX_GROWTH) {
                    throw file.place(at + 1)
                            .error("macros expand to more than the limit of " + Words.number(MAX_GROWTH)
                                    + " characters");
                }
                macros.put(name, String.join(old, around).replace("$(DOLLAR)", "$"));
                places.put(name, file.place(at + 1));
            }
        }
    }

    static boolean isOne(SourceFile file) {
        return file.shows(MARK);
    }

    FoldedNames machines() {
        return place(CondorWriter.MACHINES)
                .locate(() -> HostList.parse(macros.getOrDefault(CondorWriter.MACHINES, "")));
    }

    /** The ad that a daemon would make of it. */
    ClassAd ad() {
        ClassAd ad = new ClassAd(place(CondorWriter.MACHINES), false);
        KNOBS.forEach((macro, key) -> ad.put(key, macros.getOrDefault(macro, "")));
        for (String name : Words.list(macros.getOrDefault("STARTD_ATTRS", "").replaceAll("\\s", ","))) {
            String value = macros.getOrDefault(name, "");
            AdKey.named(name).ifPresent(key -> ad.put(key, value));
            if (!CondorNames.isReading(name)) {
                ad.putOther(name, value);
            }
        }
        return ad;
    }

    private Place place(String macro) {
        return places.getOrDefault(macro, file.place(0));
    }
}
