package org.placewright.model.format.htcondor;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Reads the configuration that an export wrote. */
final class ExportedConfiguration {
    private static final Pattern MARK = Pattern.compile("(?m)^[ \\t]*" + CondorWriter.MACHINES + "[ \\t]*=");
    private static final Map<String, AdKey> KNOBS = Map.of(
            "NUM_CPUS",
            AdKey.TOTAL_CPUS,
            "MEMORY",
            AdKey.TOTAL_MEMORY,
            CondorWriter.GPUS,
            AdKey.TOTAL_GPUS,
            "START",
            AdKey.START);

    private final Macros macros;
    private final SourceFile file;

    ExportedConfiguration(SourceFile file) {
        this.file = file;
        macros = new Macros(file);
    }

    static boolean isOne(SourceFile file) {
        return file.shows(MARK) && !ConfigurationDump.isOne(file);
    }

    /** HTCondor has no comment after a value, but it never uses this one. */
    FoldedNames machines() {
        return place(CondorWriter.MACHINES)
                .locate(() -> HostList.parse(
                        macros.text(CondorWriter.MACHINES).split("#", 2)[0].strip()));
    }

    /** The ad that a daemon would make of it. */
    ClassAd ad() {
        ClassAd ad = new ClassAd(place(CondorWriter.MACHINES), false);
        KNOBS.forEach((macro, key) -> ad.put(key, macros.text(macro)));
        for (String name : published()) {
            String value = macros.text(name);
            AdKey.named(name).ifPresent(key -> ad.put(key, value));
            if (!CondorNames.isReading(name)) {
                ad.putOther(name, value);
            }
        }
        return ad;
    }

    void reportFaults(ImportBuilder builder) {
        ConfigurationFaults.report(macros, published(), builder);
    }

    private List<String> published() {
        return Words.list(macros.text("STARTD_ATTRS").replaceAll("\\s", ","));
    }

    private Place place(String macro) {
        return Optional.ofNullable(macros.values().get(macro))
                .map(Macros.Value::place)
                .orElse(file.place(0));
    }
}
