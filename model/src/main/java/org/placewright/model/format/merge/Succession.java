package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.Claim;
import org.placewright.model.format.exchange.Fabrics;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.Outline;
import org.placewright.model.format.exchange.Part;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/**
 * Decides which of a family's earlier files the new ones replace. A file is known again by its path, else by its name, else
 * because new files speak of at least half of what it spoke of. What any other earlier file said still stands.
 */
final class Succession {
    private final Part earlier;
    private final Outline fresh;
    private final Predicate<Switch> overlaps;

    /** Each earlier file that was given again by its path or name, with its new version. */
    private final IdentityHashMap<Outline.Entry, Outline.Entry> successors = new IdentityHashMap<>();

    private final List<Claim> replaced = new ArrayList<>();
    private final List<Claim> standing = new ArrayList<>();
    private final List<Outline.Entry> files = new ArrayList<>();

    Succession(Part earlier, Part given) {
        this.earlier = earlier;
        fresh = given.outline();
        overlaps = Fabrics.overlapWith(given.cluster().wiring());
        List<Outline.Entry> newcomers = new ArrayList<>(fresh.files());
        match(newcomers, (old, now) -> old.path().equals(now.path()));
        match(
                newcomers,
                (old, now) -> old.fileName().equals(now.fileName())
                        && (isOnlyOneSoNamed(old) || resembles(old, List.of(now))));
        Set<String> givenAgain = earlier.outline().files().stream()
                .filter(old -> successors.containsKey(old) || resembles(old, newcomers))
                .map(Outline.Entry::path)
                .collect(Collectors.toSet());
        Map<Claim.Subject, List<Spoken>> spoken = fresh.claims()
                .collect(Collectors.groupingBy(Claim::subject, Collectors.mapping(Spoken::of, Collectors.toList())));
        files.addAll(newcomers);
        for (Outline.Entry old : earlier.outline().files()) {
            boolean again = givenAgain.contains(old.path())
                    || (!old.includedBy().isEmpty() && givenAgain.contains(old.includedBy()));
            divide(old, again, spoken, newcomers);
        }
    }

    /** A new claim, with its names ready for look-up. */
    private record Spoken(Claim claim, Set<String> names) {
        static Spoken of(Claim claim) {
            return new Spoken(claim, new HashSet<>(claim.names()));
        }
    }

    /** Whether the files are only some of the earlier ones, and just as they were. Alone they may well read differently. */
    boolean isUnchangedSubset() {
        List<Outline.Entry> old = earlier.outline().files();
        Set<String> before = digests(old);
        Set<String> now = digests(fresh.files());
        Set<String> given = old.stream()
                .filter(file -> now.contains(file.digest()))
                .map(Outline.Entry::path)
                .collect(Collectors.toSet());
        return fresh.complete()
                && before.size() > now.size()
                && before.containsAll(now)
                && old.stream().noneMatch(file -> given.contains(file.includedBy()) && !given.contains(file.path()));
    }

    /** What the new files speak of anew, so that what they no longer say has gone. */
    List<Claim> replaced() {
        return replaced;
    }

    List<Claim> standing() {
        return standing;
    }

    Outline outline() {
        return new Outline(files, fresh.complete());
    }

    private void divide(
            Outline.Entry old, boolean again, Map<Claim.Subject, List<Spoken>> spoken, List<Outline.Entry> newcomers) {
        List<Claim> left = new ArrayList<>();
        for (Claim claim : old.claims()) {
            List<Spoken> rivals = spoken.getOrDefault(claim.subject(), List.of());
            boolean gone = claim.isOfTheCluster()
                    ? (again ? fresh.files() : newcomers)
                            .stream()
                                    .flatMap(file -> file.claims().stream())
                                    .anyMatch(now -> now.isOfTheCluster()
                                            && !Collections.disjoint(now.settings(), claim.settings()))
                    : again && !rivals.isEmpty();
            if (gone && fresh.complete()) {
                replaced.add(claim);
            } else if (!gone || !claim.isOfTheCluster()) {
                rest(claim, rivals, gone).ifPresent(left::add);
            }
        }
        standing.addAll(left);
        Outline.Entry now = successors.get(old);
        if (now != null) {
            files.add(new Outline.Entry(
                    now.path(),
                    now.digest(),
                    now.includedBy().isEmpty() ? old.includedBy() : now.includedBy(),
                    now.inherits()
                            || (old.inherits()
                                    && fresh.files().size()
                                            < earlier.outline().files().size()),
                    Stream.concat(now.claims().stream(), left.stream())
                            .distinct()
                            .toList()));
        } else if (!left.isEmpty()) {
            files.add(old.with(old.digest(), left));
        }
    }

    /** The claim without the nodes or groups that the new files have taken over. */
    private static Optional<Claim> rest(Claim claim, List<Spoken> rivals, boolean sameFile) {
        if (claim.isOfTheCluster()
                || claim.subject() == Claim.Subject.ATTACHMENTS
                || claim.subject() == Claim.Subject.LINKS) {
            return Optional.of(claim);
        }
        List<Spoken> takers = rivals.stream()
                .filter(rival -> sameFile || covers(rival.claim().settings(), claim.settings()))
                .toList();
        List<String> names = claim.names().stream()
                .filter(name -> takers.stream().noneMatch(rival -> rival.names().contains(name)))
                .toList();
        return Optional.of(claim.withNames(names)).filter(any -> !names.isEmpty());
    }

    private void match(List<Outline.Entry> newcomers, BiPredicate<Outline.Entry, Outline.Entry> same) {
        for (Outline.Entry old : earlier.outline().files()) {
            if (!successors.containsKey(old)) {
                newcomers.stream()
                        .filter(now -> same.test(old, now))
                        .findFirst()
                        .ifPresent(now -> {
                            successors.put(old, now);
                            newcomers.remove(now);
                        });
            }
        }
    }

    private boolean isOnlyOneSoNamed(Outline.Entry file) {
        return earlier.outline().files().stream()
                        .filter(other -> other.fileName().equals(file.fileName()))
                        .count()
                == 1;
    }

    private boolean resembles(Outline.Entry old, List<Outline.Entry> candidates) {
        List<Claim> now =
                candidates.stream().flatMap(file -> file.claims().stream()).toList();
        List<Claim> oldNodes = about(Claim.Subject.NODES, old.claims());
        List<Claim> newNodes = about(Claim.Subject.NODES, now);
        if (!oldNodes.isEmpty() && !newNodes.isEmpty()) {
            // A table with other columns adds to the earlier one.
            return sharesHalf(oldNodes, newNodes, Claim::names)
                    && (earlier.family().isScheduler() || covers(settings(newNodes), settings(oldNodes)));
        }
        return (old.path().equals(AssumedOutline.PATH) && earlier.family().isScheduler())
                || Stream.of(Claim.Subject.values())
                        .anyMatch(subject -> resembles(subject, about(subject, old.claims()), about(subject, now)));
    }

    private boolean resembles(Claim.Subject subject, List<Claim> old, List<Claim> now) {
        Wiring wiring = earlier.cluster().wiring();
        return !now.isEmpty()
                && switch (subject) {
                    case NODES, QUEUES, TAGS, LINKS -> sharesHalf(old, now, Claim::names);
                    case SETS -> sharesHalf(old, now, Claim::nodes);
                    case ATTACHMENTS ->
                        sharesHalf(old, now, Claim::nodes)
                                && old.stream()
                                        .flatMap(claim -> claim.names().stream())
                                        .filter(wiring::has)
                                        .map(wiring::require)
                                        .anyMatch(overlaps);
                    case CLUSTER, EVERYTHING -> false;
                };
    }

    private static boolean sharesHalf(List<Claim> old, List<Claim> now, Function<Claim, List<String>> names) {
        Set<String> before =
                old.stream().flatMap(claim -> names.apply(claim).stream()).collect(Collectors.toSet());
        long shared = now.stream()
                .flatMap(claim -> names.apply(claim).stream())
                .filter(before::contains)
                .distinct()
                .count();
        return shared > 0 && 2 * shared >= before.size();
    }

    private static boolean covers(Set<FieldKey> settings, Set<FieldKey> others) {
        return others.stream().allMatch(setting -> setting.isIn(settings));
    }

    private static Set<FieldKey> settings(List<Claim> claims) {
        return claims.stream().flatMap(claim -> claim.settings().stream()).collect(Collectors.toSet());
    }

    private static List<Claim> about(Claim.Subject subject, List<Claim> claims) {
        return claims.stream().filter(claim -> claim.subject() == subject).toList();
    }

    private static Set<String> digests(List<Outline.Entry> files) {
        return files.stream()
                .map(Outline.Entry::digest)
                .filter(digest -> !digest.isEmpty())
                .collect(Collectors.toSet());
    }
}
