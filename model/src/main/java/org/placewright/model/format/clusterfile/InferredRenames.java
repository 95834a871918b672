package org.placewright.model.format.clusterfile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Which names an edit has changed. Only the clusters before and after are known, so a part that is gone is paired with a new one like it. */
record InferredRenames(Map<String, String> newNames) implements UnaryOperator<String> {
    static final InferredRenames NONE = new InferredRenames(Map.of());

    /** Like parts are paired in order, if as many came as went. */
    static <T> InferredRenames between(
            List<T> before, List<T> after, Function<T, String> name, Function<T, Object> likeness) {
        Map<Object, List<String>> gone = onlyIn(before, after, name, likeness);
        Map<Object, List<String>> come = gone.isEmpty() ? Map.of() : onlyIn(after, before, name, likeness);
        Map<String, String> newNames = new HashMap<>();
        gone.forEach((alike, names) -> {
            List<String> successors = come.getOrDefault(alike, List.of());
            for (int i = 0; successors.size() == names.size() && i < names.size(); i++) {
                newNames.put(names.get(i), successors.get(i));
            }
        });
        return new InferredRenames(newNames);
    }

    @Override
    public String apply(String name) {
        return newNames.getOrDefault(name, name);
    }

    List<String> applyToAll(List<String> names) {
        return isEmpty() ? names : names.stream().map(this).toList();
    }

    boolean isEmpty() {
        return newNames.isEmpty();
    }

    private static <T> Map<Object, List<String>> onlyIn(
            List<T> these, List<T> others, Function<T, String> name, Function<T, Object> likeness) {
        if (these.equals(others)) {
            return Map.of();
        }
        Set<String> shared = others.stream().map(name).collect(Collectors.toSet());
        return these.stream()
                .filter(part -> !shared.contains(name.apply(part)))
                .collect(Collectors.groupingBy(likeness, Collectors.mapping(name, Collectors.toList())));
    }
}
