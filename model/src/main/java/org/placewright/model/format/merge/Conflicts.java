package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.check.Difference;

/** Gathers conflicts. Nodes that have the same one are listed together. */
final class Conflicts {
    private final Map<Conflict, List<String>> found = new LinkedHashMap<>();

    void add(Conflict conflict) {
        if (conflict.area() != Difference.Area.NODE) {
            found.putIfAbsent(conflict, conflict.names());
        } else if (!conflict.names().isEmpty()) {
            found.computeIfAbsent(named(conflict, List.of()), key -> new ArrayList<>())
                    .addAll(conflict.names());
        }
    }

    void add(Difference.Area area, List<String> names, List<Field.Clash> clashes) {
        clashes.forEach(clash -> add(new Conflict(area, names, clash.label(), clash.yours(), clash.site())));
    }

    List<Conflict> list() {
        return found.entrySet().stream()
                .map(entry -> named(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Conflict named(Conflict conflict, List<String> names) {
        return new Conflict(conflict.area(), names, conflict.setting(), conflict.yours(), conflict.site());
    }
}
