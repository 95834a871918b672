package org.placewright.model.format.merge;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.Claim;
import org.placewright.model.format.exchange.FieldKey;

/** The settings that some claims speak of, looked up by a node's or a group's name. */
final class Coverage {
    static final Coverage NONE = of(Stream.empty(), Claim::settings);

    /** The settings of one thing that are covered. */
    record Covered(Set<FieldKey> settings, Set<FieldKey> except) {
        boolean has(FieldKey setting) {
            return setting.isIn(settings) && !setting.isIn(except);
        }
    }

    /** Claims on the cluster have no names, and go under this one. */
    private static final String UNNAMED = "";

    private final Map<Claim.Subject, Map<String, Set<FieldKey>>> covered;
    private final Map<Claim.Subject, Map<String, Set<FieldKey>>> excepted;

    private Coverage(
            Map<Claim.Subject, Map<String, Set<FieldKey>>> covered,
            Map<Claim.Subject, Map<String, Set<FieldKey>>> excepted) {
        this.covered = covered;
        this.excepted = excepted;
    }

    static Coverage of(Stream<Claim> claims, Function<Claim, Set<FieldKey>> settings) {
        Map<Claim.Subject, Map<String, Set<FieldKey>>> covered = new EnumMap<>(Claim.Subject.class);
        claims.forEach(claim -> {
            Set<FieldKey> own = settings.apply(claim);
            Map<Set<FieldKey>, Set<FieldKey>> unions = new HashMap<>();
            Map<String, Set<FieldKey>> byName = covered.computeIfAbsent(claim.subject(), key -> new HashMap<>());
            (claim.isOfTheCluster() ? List.of(UNNAMED) : claim.names())
                    .forEach(name -> byName.merge(
                            name, own, (old, more) -> unions.computeIfAbsent(old, key -> FieldKey.union(old, more))));
        });
        return new Coverage(covered, Map.of());
    }

    Coverage without(Coverage other) {
        return new Coverage(covered, other.covered);
    }

    Covered of(Claim.Subject subject, String name) {
        return new Covered(find(covered, subject, name), find(excepted, subject, name));
    }

    private static Set<FieldKey> find(
            Map<Claim.Subject, Map<String, Set<FieldKey>>> all, Claim.Subject subject, String name) {
        Set<FieldKey> own = all.getOrDefault(subject, Map.of())
                .getOrDefault(subject == Claim.Subject.CLUSTER ? UNNAMED : name, Set.of());
        Set<FieldKey> general = subject == Claim.Subject.NODES || subject == Claim.Subject.CLUSTER
                ? all.getOrDefault(Claim.Subject.EVERYTHING, Map.of()).getOrDefault(UNNAMED, Set.of())
                : Set.of();
        return general.isEmpty() ? own : FieldKey.union(own, general);
    }
}
