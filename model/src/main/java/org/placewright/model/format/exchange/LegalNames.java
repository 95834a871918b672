package org.placewright.model.format.exchange;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Names;
import org.placewright.model.cluster.Words;

/** Maps names that a target forbids to legal ones, without collisions. Legal names never change. */
public final class LegalNames {
    private final Map<String, String> changed = new LinkedHashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Pattern forbidden;
    private final Set<String> reserved;

    /** Each forbidden character becomes an underscore. Reserved words are given in lower case. */
    public LegalNames(Collection<String> names, Pattern forbidden, Set<String> reserved) {
        this.forbidden = forbidden;
        this.reserved = reserved;
        names.stream().filter(name -> legal(name).equals(name)).forEach(taken::add);
        names.stream().filter(name -> !legal(name).equals(name)).forEach(name -> changed.put(name, fresh(name)));
    }

    public String of(String name) {
        return changed.getOrDefault(name, name);
    }

    /** A legal name that nothing else has, for something that the export adds. */
    public String fresh(String wanted) {
        String name = Names.unused(legal(wanted), taken::contains);
        taken.add(name);
        return name;
    }

    public Optional<String> report(String kind) {
        List<String> pairs = changed.entrySet().stream()
                .map(pair -> Words.quote(pair.getKey()) + " as " + pair.getValue())
                .toList();
        return pairs.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "some " + kind + " names are not allowed, and are written otherwise: " + Words.some(pairs, 50));
    }

    private String legal(String name) {
        return forbidden.matcher(name).replaceAll("_") + (reserved.contains(name.toLowerCase(Locale.ROOT)) ? "_" : "");
    }
}
