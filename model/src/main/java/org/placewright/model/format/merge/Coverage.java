package org.placewright.model.format.merge;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.Claim;
import org.placewright.model.format.exchange.Setting;

/** The settings that some claims speak of, looked up by a node's or a group's name. */
final class Coverage {
    static final Coverage NONE = of(Stream.empty(), Claim::settings);

    /** The settings of one thing that are covered. */
    record Covered(Set<Setting> settings, Set<Setting> except) {
        boolean has(Setting setting) {
            return setting.isIn(settings) && !setting.isIn(except);
        }
    }

    /** Claims on the cluster have no names, and go under this one. */
    private static final String UNNAMED = "";

    private final Map<Claim.Subject, Map<String, Set<Setting>>> covered;
    private final Map<Claim.Subject, Map<String, Set<Setting>>> excepted;

    private Coverage(
            Map<Claim.Subject, Map<String, Set<Setting>>> covered,
            Map<Claim.Subject, Map<String, Set<Setting>>> excepted) {
        this.covered = covered;
        this.excepted = excepted;
    }

    static Coverage of(Stream<Claim> claims, Function<Claim, Set<Setting>> settings) {
        Map<Claim.Subject, Map<String, Set<Setting>>> covered = new EnumMap<>(Claim.Subject.class);
        claims.forEach(claim -> {
            Set<Setting> own = settings.apply(claim);
            Map<Set<Setting>, Set<Setting>> unions = new HashMap<>();
            Map<String, Set<Setting>> byName = covered.computeIfAbsent(claim.subject(), key -> new HashMap<>());
            (claim.isOfTheCluster() ? List.of(UNNAMED) : claim.names())
                    .forEach(name -> byName.merge(
                            name, own, (old, more) -> unions.computeIfAbsent(old, key -> Setting.union(old, more))));
        });
        return new Coverage(covered, Map.of());
    }

    Coverage without(Coverage other) {
        return new Coverage(covered, other.covered);
    }

    Covered of(Claim.Subject subject, String name) {
        return new Covered(find(covered, subject, name), find(excepted, subject, name));
    }

    private static Set<Setting> find(
            Map<Claim.Subject, Map<String, Set<Setting>>> all, Claim.Subject subject, String name) {
        Set<Setting> own = all.getOrDefault(subject, Map.of())
                .getOrDefault(subject == Claim.Subject.CLUSTER ? UNNAMED : name, Set.of());
        Set<Setting> general = subject == Claim.Subject.NODES || subject == Claim.Subject.CLUSTER
                ? all.getOrDefault(Claim.Subject.EVERYTHING, Map.of()).getOrDefault(UNNAMED, Set.of())
                : Set.of();
        return general.isEmpty() ? own : Setting.union(own, general);
    }
}
