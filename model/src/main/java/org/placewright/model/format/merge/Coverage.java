package org.placewright.model.format.merge;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;

/** The settings that some scopes cover, looked up by a node's or a group's name. */
final class Coverage {
    static final Coverage NONE = of(Stream.empty(), FileScope::settings);

    /** The settings of one thing that are covered. */
    record Covered(Set<FieldKey> settings, Set<FieldKey> except) {
        boolean has(FieldKey setting) {
            return setting.isIn(settings) && !setting.isIn(except);
        }
    }

    /** A scope of the cluster has no names, and is stored under this one. */
    private static final String UNNAMED = "";

    private final Map<FileScope.Subject, Map<String, Set<FieldKey>>> covered;
    private final Map<FileScope.Subject, Map<String, Set<FieldKey>>> excepted;

    private Coverage(
            Map<FileScope.Subject, Map<String, Set<FieldKey>>> covered,
            Map<FileScope.Subject, Map<String, Set<FieldKey>>> excepted) {
        this.covered = covered;
        this.excepted = excepted;
    }

    static Coverage of(Stream<FileScope> scopes, Function<FileScope, Set<FieldKey>> settings) {
        Map<FileScope.Subject, Map<String, Set<FieldKey>>> covered = new EnumMap<>(FileScope.Subject.class);
        scopes.forEach(scope -> {
            Set<FieldKey> own = settings.apply(scope);
            Map<Set<FieldKey>, Set<FieldKey>> unions = new HashMap<>();
            Map<String, Set<FieldKey>> byName = covered.computeIfAbsent(scope.subject(), key -> new HashMap<>());
            (scope.isOfTheCluster() ? List.of(UNNAMED) : scope.names())
                    .forEach(name -> byName.merge(
                            name, own, (old, more) -> unions.computeIfAbsent(old, key -> FieldKey.union(old, more))));
        });
        return new Coverage(covered, Map.of());
    }

    Coverage without(Coverage other) {
        return new Coverage(covered, other.covered);
    }

    Covered of(FileScope.Subject subject, String name) {
        return new Covered(find(covered, subject, name), find(excepted, subject, name));
    }

    private static Set<FieldKey> find(
            Map<FileScope.Subject, Map<String, Set<FieldKey>>> all, FileScope.Subject subject, String name) {
        Set<FieldKey> own = all.getOrDefault(subject, Map.of())
                .getOrDefault(subject == FileScope.Subject.CLUSTER ? UNNAMED : name, Set.of());
        Set<FieldKey> general = subject == FileScope.Subject.NODES || subject == FileScope.Subject.CLUSTER
                ? all.getOrDefault(FileScope.Subject.EVERYTHING, Map.of()).getOrDefault(UNNAMED, Set.of())
                : Set.of();
        return general.isEmpty() ? own : FieldKey.union(own, general);
    }
}
