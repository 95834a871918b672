package org.placewright.model.format.slurmplan;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The DEFAULT lines that are in force at a place in the files. */
record Defaults(List<ConfStatement> lines) {
    static final Defaults NONE = new Defaults(List.of());

    /** The values by which a line takes back what a DEFAULT line gives it, and that read back as no setting at all. */
    private static final Map<String, String> NEUTRAL = Map.of(
            "features",
            "",
            "gres",
            "",
            "realmemory",
            "1",
            "nodes",
            "",
            "default",
            "NO",
            "maxtime",
            "UNLIMITED",
            "minnodes",
            "0",
            "maxnodes",
            "UNLIMITED",
            "prioritytier",
            "1");

    Defaults with(ConfStatement line) {
        return new Defaults(Stream.concat(lines.stream(), Stream.of(line)).toList());
    }

    /** Without the key that names the subject. */
    Map<String, String> settings() {
        SortedMap<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        lines.forEach(line -> line.settings().entrySet().stream()
                .skip(1)
                .forEach(setting -> all.put(setting.getKey(), setting.getValue())));
        return all;
    }

    static Optional<String> neutral(String key) {
        return Optional.ofNullable(NEUTRAL.get(key.toLowerCase(Locale.ROOT)));
    }

    /** Of these keys, those that are set here and that no line below can take back. */
    List<String> binding(Collection<String> keys) {
        Map<String, String> all = settings();
        return keys.stream()
                .filter(key -> all.containsKey(key) && neutral(key).isEmpty())
                .toList();
    }

    /** Those that come before the first line with any of these keys. */
    Defaults before(Collection<String> keys) {
        return new Defaults(lines.stream()
                .takeWhile(line -> keys.stream().allMatch(key -> line.get(key).isEmpty()))
                .toList());
    }
}
