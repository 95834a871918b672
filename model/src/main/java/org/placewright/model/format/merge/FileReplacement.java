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
import org.placewright.model.format.exchange.FabricMerge;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/**
 * Decides which of a family's earlier files the new ones replace. A file is matched by its path, else by its name, else
 * because the new files cover at least half of what it covered. What any other earlier file said remains valid.
 */
final class FileReplacement {
    private final PartialCluster earlier;
    private final ImportManifest fresh;
    private final boolean definesNodes;
    private final Predicate<Switch> overlaps;

    /** Each earlier file that was given again by its path or name, with its new version. */
    private final IdentityHashMap<ImportManifest.Entry, ImportManifest.Entry> newVersions = new IdentityHashMap<>();

    private final Set<String> supersededNames = new HashSet<>();
    private final List<FileScope> replaced = new ArrayList<>();
    private final List<FileScope> remaining = new ArrayList<>();
    private final List<ImportManifest.Entry> files = new ArrayList<>();

    FileReplacement(PartialCluster earlier, PartialCluster given) {
        this.earlier = earlier;
        fresh = given.manifest();
        definesNodes = given.definesNodes();
        overlaps = FabricMerge.overlapWith(given.cluster().wiring());
        List<ImportManifest.Entry> unmatched = new ArrayList<>(fresh.files());
        match(unmatched, (old, now) -> old.path().equals(now.path()));
        match(
                unmatched,
                (old, now) -> old.fileName().equals(now.fileName())
                        && (isOnlyOneSoNamed(old) || resembles(old, List.of(now))));
        Set<String> givenAgain = earlier.manifest().files().stream()
                .filter(old -> newVersions.containsKey(old) || resembles(old, unmatched))
                .map(ImportManifest.Entry::path)
                .collect(Collectors.toSet());
        Map<FileScope.Subject, List<IndexedScope>> newScopes = fresh.scopes()
                .collect(Collectors.groupingBy(
                        FileScope::subject, Collectors.mapping(IndexedScope::of, Collectors.toList())));
        files.addAll(unmatched);
        for (ImportManifest.Entry old : earlier.manifest().files()) {
            boolean again = givenAgain.contains(old.path())
                    || (!old.includedBy().isEmpty() && givenAgain.contains(old.includedBy()));
            if (again) {
                supersededNames.add(old.fileName());
            }
            divide(old, again, newScopes, unmatched);
        }
    }

    /** A scope of the new files, with its names in a set. */
    private record IndexedScope(FileScope scope, Set<String> names) {
        static IndexedScope of(FileScope scope) {
            return new IndexedScope(scope, new HashSet<>(scope.names()));
        }
    }

    /** Whether the files are only some of the earlier ones, and just as they were. Alone they may well read differently. */
    boolean isUnchangedSubset() {
        List<ImportManifest.Entry> old = earlier.manifest().files();
        Set<String> before = digests(old);
        Set<String> now = digests(fresh.files());
        Set<String> given = old.stream()
                .filter(file -> now.contains(file.digest()))
                .map(ImportManifest.Entry::path)
                .collect(Collectors.toSet());
        return fresh.complete()
                && before.size() > now.size()
                && before.containsAll(now)
                && old.stream().noneMatch(file -> given.contains(file.includedBy()) && !given.contains(file.path()));
    }

    /** The earlier scopes that the new files replace. Whatever they no longer list there has been removed. */
    List<FileScope> replaced() {
        return replaced;
    }

    /** The names of the earlier files of which there is a new version, under whatever name. */
    Set<String> supersededNames() {
        return supersededNames;
    }

    List<FileScope> remaining() {
        return remaining;
    }

    ImportManifest outline() {
        return new ImportManifest(files, fresh.complete());
    }

    private void divide(
            ImportManifest.Entry old,
            boolean again,
            Map<FileScope.Subject, List<IndexedScope>> newScopes,
            List<ImportManifest.Entry> unmatched) {
        List<FileScope> left = new ArrayList<>();
        for (FileScope scope : old.scopes()) {
            List<IndexedScope> sameSubject = newScopes.getOrDefault(scope.subject(), List.of());
            boolean gone = scope.isOfTheCluster()
                    ? (again ? fresh.files() : unmatched)
                            .stream()
                                    .flatMap(file -> file.scopes().stream())
                                    .anyMatch(now -> now.isOfTheCluster()
                                            && !Collections.disjoint(now.settings(), scope.settings()))
                    : again && !sameSubject.isEmpty();
            if (gone && fresh.complete()) {
                replaced.add(scope);
            } else if (!gone || !scope.isOfTheCluster()) {
                rest(scope, sameSubject, gone).ifPresent(left::add);
            }
        }
        remaining.addAll(left);
        ImportManifest.Entry now = newVersions.get(old);
        if (now != null) {
            files.add(new ImportManifest.Entry(
                    now.path(),
                    now.digest(),
                    now.includedBy().isEmpty() ? old.includedBy() : now.includedBy(),
                    now.inherits()
                            || (old.inherits()
                                    && fresh.files().size()
                                            < earlier.manifest().files().size()),
                    Stream.concat(now.scopes().stream(), left.stream())
                            .distinct()
                            .toList()));
        } else if (!left.isEmpty()) {
            files.add(old.with(old.digest(), left));
        }
    }

    /** The scope without the nodes or groups that the new files have taken over. */
    private static Optional<FileScope> rest(FileScope scope, List<IndexedScope> sameSubject, boolean sameFile) {
        if (scope.isOfTheCluster()
                || scope.subject() == FileScope.Subject.ATTACHMENTS
                || scope.subject() == FileScope.Subject.LINKS) {
            return Optional.of(scope);
        }
        List<IndexedScope> replacing = sameSubject.stream()
                .filter(other -> sameFile || covers(other.scope().settings(), scope.settings()))
                .toList();
        List<String> names = scope.names().stream()
                .filter(name ->
                        replacing.stream().noneMatch(other -> other.names().contains(name)))
                .toList();
        return Optional.of(scope.withNames(names)).filter(any -> !names.isEmpty());
    }

    private void match(
            List<ImportManifest.Entry> unmatched, BiPredicate<ImportManifest.Entry, ImportManifest.Entry> same) {
        for (ImportManifest.Entry old : earlier.manifest().files()) {
            if (!newVersions.containsKey(old)) {
                unmatched.stream()
                        .filter(now -> same.test(old, now))
                        .findFirst()
                        .ifPresent(now -> {
                            newVersions.put(old, now);
                            unmatched.remove(now);
                        });
            }
        }
    }

    private boolean isOnlyOneSoNamed(ImportManifest.Entry file) {
        return earlier.manifest().files().stream()
                        .filter(other -> other.fileName().equals(file.fileName()))
                        .count()
                == 1;
    }

    private boolean resembles(ImportManifest.Entry old, List<ImportManifest.Entry> candidates) {
        List<FileScope> now =
                candidates.stream().flatMap(file -> file.scopes().stream()).toList();
        List<FileScope> oldNodes = about(FileScope.Subject.NODES, old.scopes());
        List<FileScope> newNodes = about(FileScope.Subject.NODES, now);
        if (!oldNodes.isEmpty() && !newNodes.isEmpty()) {
            // A table with other columns adds to the earlier one.
            return sharesHalf(oldNodes, newNodes, FileScope::names)
                    && ((earlier.family().isScheduler() && definesNodes)
                            || covers(settings(newNodes), settings(oldNodes)));
        }
        return (old.path().equals(AssumedManifest.PATH) && earlier.family().isScheduler())
                || Stream.of(FileScope.Subject.values())
                        .anyMatch(subject -> resembles(subject, about(subject, old.scopes()), about(subject, now)));
    }

    private boolean resembles(FileScope.Subject subject, List<FileScope> old, List<FileScope> now) {
        Wiring wiring = earlier.cluster().wiring();
        return !now.isEmpty()
                && switch (subject) {
                    case NODES, QUEUES, TAGS, LINKS -> sharesHalf(old, now, FileScope::names);
                    case SETS -> sharesHalf(old, now, FileScope::nodes);
                    case ATTACHMENTS ->
                        sharesHalf(old, now, FileScope::nodes)
                                && old.stream()
                                        .flatMap(scope -> scope.names().stream())
                                        .filter(wiring::has)
                                        .map(wiring::require)
                                        .anyMatch(overlaps);
                    case CLUSTER, EVERYTHING -> false;
                };
    }

    private static boolean sharesHalf(
            List<FileScope> old, List<FileScope> now, Function<FileScope, List<String>> names) {
        Set<String> before =
                old.stream().flatMap(scope -> names.apply(scope).stream()).collect(Collectors.toSet());
        long shared = now.stream()
                .flatMap(scope -> names.apply(scope).stream())
                .filter(before::contains)
                .distinct()
                .count();
        return shared > 0 && 2 * shared >= before.size();
    }

    private static boolean covers(Set<FieldKey> settings, Set<FieldKey> others) {
        return others.stream().allMatch(setting -> setting.isIn(settings));
    }

    private static Set<FieldKey> settings(List<FileScope> scopes) {
        return scopes.stream().flatMap(scope -> scope.settings().stream()).collect(Collectors.toSet());
    }

    private static List<FileScope> about(FileScope.Subject subject, List<FileScope> scopes) {
        return scopes.stream().filter(scope -> scope.subject() == subject).toList();
    }

    private static Set<String> digests(List<ImportManifest.Entry> files) {
        return files.stream()
                .map(ImportManifest.Entry::digest)
                .filter(digest -> !digest.isEmpty())
                .collect(Collectors.toSet());
    }
}
