package org.placewright.model.format.exchange;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.selection.Renaming;
import org.placewright.model.selection.Selection;

/**
 * The files of an import, and what each covers.
 *
 * @param complete false if something could not be read, such as an included file or a row
 */
public record ImportManifest(List<ImportManifest.Entry> files, boolean complete) {
    /** For an import that was stored without its files. */
    public static final ImportManifest UNKNOWN = new ImportManifest(List.of(), true);

    /**
     * One file.
     *
     * @param digest of its text; empty if that is not known, or was not taken in whole
     * @param includedBy the path of the file that was named and led to this one, or empty
     * @param inherits whether defaults from another file apply to its lines
     */
    public record Entry(String path, String digest, String includedBy, boolean inherits, List<FileScope> scopes) {
        public Entry with(String newDigest, List<FileScope> newScopes) {
            return new Entry(path, newDigest, includedBy, inherits, newScopes);
        }

        public String fileName() {
            return fileNameOf(path);
        }
    }

    public static String fileNameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public Set<String> fileNames() {
        return files.stream().map(Entry::fileName).collect(Collectors.toSet());
    }

    public Stream<FileScope> scopes() {
        return files.stream().flatMap(file -> file.scopes().stream());
    }

    public ImportManifest renamed(Renaming renaming) {
        return mapScopes(scope -> scope.renamed(renaming::of));
    }

    ImportManifest withNodesRenamed(UnaryOperator<String> name) {
        return mapScopes(scope -> scope.renamed((space, old) -> space == Selection.Space.NODE ? name.apply(old) : old));
    }

    /** With only the scopes that are wanted. */
    public ImportManifest with(Predicate<FileScope> wanted) {
        return changeScopes(scopes -> scopes.filter(wanted));
    }

    private ImportManifest mapScopes(UnaryOperator<FileScope> change) {
        return changeScopes(scopes -> scopes.map(change));
    }

    private ImportManifest changeScopes(UnaryOperator<Stream<FileScope>> change) {
        return new ImportManifest(
                files.stream()
                        .map(file -> file.with(
                                file.digest(),
                                change.apply(file.scopes().stream()).toList()))
                        .toList(),
                complete);
    }

    /** Builds a manifest while files are read. A file is identified by its name in a {@link Place}. */
    public static final class Builder {
        private final Map<String, String> paths = new HashMap<>();
        private final Map<String, Map<Integer, String>> digests = new LinkedHashMap<>();
        private final Map<String, String> includers = new HashMap<>();
        private final Set<String> inheriting = new HashSet<>();
        private final Map<String, Map<FileScope, Names>> scopes = new LinkedHashMap<>();
        private boolean complete = true;

        private record Names(Set<String> names, Set<String> nodes) {}

        public void add(SourceFile file) {
            String name = file.path().toString();
            paths.put(
                    name,
                    Files.exists(file.path())
                            ? file.path().toAbsolutePath().normalize().toString()
                            : name);
            // A saved terminal session comes in several parts.
            digests.computeIfAbsent(name, key -> new TreeMap<>())
                    .computeIfAbsent(file.linesAbove(), key -> checksum(file.text()));
        }

        public void addIncluded(SourceFile file, Path by) {
            add(file);
            includers.put(file.path().toString(), by.toString());
        }

        public boolean isIncluded(String file) {
            return includers.containsKey(file);
        }

        public void inherits(String file) {
            inheriting.add(file);
        }

        /** Scopes that differ only in their names are merged. */
        public void addScope(String file, FileScope scope) {
            Names all = scopes.computeIfAbsent(file, key -> new LinkedHashMap<>())
                    .computeIfAbsent(
                            FileScope.of(scope.subject(), List.of(), scope.settings(), scope.stated()),
                            key -> new Names(new LinkedHashSet<>(), new LinkedHashSet<>()));
            all.names().addAll(scope.names());
            all.nodes().addAll(scope.nodes());
        }

        /** Something could not be read, so a thing that the files lack has not necessarily been removed. */
        public void markIncomplete() {
            complete = false;
        }

        public boolean isComplete() {
            return complete;
        }

        public ImportManifest build() {
            return new ImportManifest(
                    Stream.concat(digests.keySet().stream(), scopes.keySet().stream())
                            .distinct()
                            .map(this::entry)
                            .toList(),
                    complete);
        }

        /** It only has to tell a file from its own earlier versions, and files may be large. */
        private static String checksum(String text) {
            CRC32C sum = new CRC32C();
            sum.update(text.getBytes(StandardCharsets.UTF_8));
            return text.length() + "-" + Long.toHexString(sum.getValue());
        }

        private Entry entry(String file) {
            return new Entry(
                    paths.getOrDefault(file, file),
                    complete
                            ? String.join(
                                    "+", digests.getOrDefault(file, Map.of()).values())
                            : "",
                    paths.getOrDefault(includers.getOrDefault(file, ""), ""),
                    inheriting.contains(file),
                    scopes.getOrDefault(file, Map.of()).entrySet().stream()
                            .map(scope -> new FileScope(
                                    scope.getKey().subject(),
                                    List.copyOf(scope.getValue().names()),
                                    List.copyOf(scope.getValue().nodes()),
                                    scope.getKey().settings(),
                                    scope.getKey().stated()))
                            .toList());
        }
    }
}
