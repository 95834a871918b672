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
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.selection.Renaming;
import org.placewright.model.selection.Selection;

/**
 * The files of a part, and what each speaks of.
 *
 * @param complete false if something could not be read, such as an included file or a row
 */
public record Outline(List<Outline.Entry> files, boolean complete) {
    /** That of an import which was remembered without its files. */
    public static final Outline UNKNOWN = new Outline(List.of(), true);

    /**
     * One file.
     *
     * @param digest of its text; empty if that is not known, or was not taken in whole
     * @param includedBy the path of the file that was named and led to this one, or empty
     * @param inherits whether defaults from another file apply to its lines
     */
    public record Entry(String path, String digest, String includedBy, boolean inherits, List<Claim> claims) {
        public Entry with(String newDigest, List<Claim> newClaims) {
            return new Entry(path, newDigest, includedBy, inherits, newClaims);
        }

        public String fileName() {
            return fileNameOf(path);
        }
    }

    public static String fileNameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public Stream<Claim> claims() {
        return files.stream().flatMap(file -> file.claims().stream());
    }

    public Outline renamed(Renaming renaming) {
        return mapClaims(claim -> claim.renamed(renaming::of));
    }

    Outline withNodesRenamed(UnaryOperator<String> name) {
        return mapClaims(claim -> claim.renamed((space, old) -> space == Selection.Space.NODE ? name.apply(old) : old));
    }

    /** With only the claims that are wanted. */
    public Outline with(Predicate<Claim> wanted) {
        return changeClaims(claims -> claims.filter(wanted));
    }

    private Outline mapClaims(UnaryOperator<Claim> change) {
        return changeClaims(claims -> claims.map(change));
    }

    private Outline changeClaims(UnaryOperator<Stream<Claim>> change) {
        return new Outline(
                files.stream()
                        .map(file -> file.with(
                                file.digest(),
                                change.apply(file.claims().stream()).toList()))
                        .toList(),
                complete);
    }

    /** Gathers an outline while files are read. A file goes by its name in a {@link Place}. */
    public static final class Builder {
        private final Map<String, String> paths = new HashMap<>();
        private final Map<String, String> digests = new LinkedHashMap<>();
        private final Map<String, String> includers = new HashMap<>();
        private final Set<String> heirs = new HashSet<>();
        private final Map<String, Map<Claim, Names>> claims = new LinkedHashMap<>();
        private boolean complete = true;

        private record Names(Set<String> names, Set<String> nodes) {}

        public void add(SourceFile file) {
            String name = file.path().toString();
            paths.put(
                    name,
                    Files.exists(file.path())
                            ? file.path().toAbsolutePath().normalize().toString()
                            : name);
            digests.computeIfAbsent(name, key -> checksum(file.text()));
        }

        public void addIncluded(SourceFile file, Path by) {
            add(file);
            includers.put(file.path().toString(), by.toString());
        }

        public boolean isIncluded(String file) {
            return includers.containsKey(file);
        }

        public void inherits(String file) {
            heirs.add(file);
        }

        /** Claims that differ only in their names become one. */
        public void claim(String file, Claim claim) {
            Names all = claims.computeIfAbsent(file, key -> new LinkedHashMap<>())
                    .computeIfAbsent(
                            Claim.of(claim.subject(), List.of(), claim.settings(), claim.stated()),
                            key -> new Names(new LinkedHashSet<>(), new LinkedHashSet<>()));
            all.names().addAll(claim.names());
            all.nodes().addAll(claim.nodes());
        }

        /** Something could not be read, so what the files lack may not have gone. */
        public void markIncomplete() {
            complete = false;
        }

        public boolean isComplete() {
            return complete;
        }

        public Outline build() {
            return new Outline(
                    Stream.concat(digests.keySet().stream(), claims.keySet().stream())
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
                    complete ? digests.getOrDefault(file, "") : "",
                    paths.getOrDefault(includers.getOrDefault(file, ""), ""),
                    heirs.contains(file),
                    claims.getOrDefault(file, Map.of()).entrySet().stream()
                            .map(claim -> new Claim(
                                    claim.getKey().subject(),
                                    List.copyOf(claim.getValue().names()),
                                    List.copyOf(claim.getValue().nodes()),
                                    claim.getKey().settings(),
                                    claim.getKey().stated()))
                            .toList());
        }
    }
}
