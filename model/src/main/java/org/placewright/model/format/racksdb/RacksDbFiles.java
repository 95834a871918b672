package org.placewright.model.format.racksdb;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** A RacksDB is one YAML file, or a folder in which each file and folder stands for the key of its name. */
public final class RacksDbFiles {
    private static final List<String> SECTIONS = List.of("types", "datacenters", "infrastructures");
    private static final int DEEPEST = 8;

    private RacksDbFiles() {}

    public static boolean isFolderOfOne(Path folder) {
        return SECTIONS.stream()
                .allMatch(section -> Stream.of("", ".l", ".yml", ".yaml")
                        .anyMatch(end -> Files.exists(folder.resolve(section + end))));
    }

    public static List<SourceFile> in(Path folder) {
        try (Stream<Path> all = Files.walk(folder, DEEPEST, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(file -> Files.isRegularFile(file)
                            && isYaml(file)
                            && SECTIONS.contains(stem(folder.relativize(file).getName(0))))
                    .sorted()
                    .map(file -> new SourceFile(file, SourceFile.rawText(file)))
                    .toList();
        } catch (IOException e) {
            throw InputError.of(folder, e);
        } catch (UncheckedIOException e) {
            throw InputError.of(folder, Objects.requireNonNull(e.getCause()));
        }
    }

    /** The database that a file is a part of. */
    public static Optional<Path> folderOf(Path file) {
        return Stream.iterate(file.toAbsolutePath().normalize(), part -> part.getParent() != null, Path::getParent)
                .limit(isYaml(file) ? DEEPEST : 0)
                .filter(part -> SECTIONS.contains(stem(part)))
                .map(part -> Objects.requireNonNull(part.getParent()))
                .filter(RacksDbFiles::isFolderOfOne)
                .findFirst();
    }

    /** The one document that the files make. */
    static Doc.Fields document(List<SourceFile> files) {
        Doc.Fields root = new Doc.Fields(new LinkedHashMap<>(), files.get(0).place(0));
        for (SourceFile file : files) {
            Optional<Path> below = folderOf(file.path())
                    .map(folder ->
                            folder.relativize(file.path().toAbsolutePath().normalize()));
            if (below.isEmpty()) {
                DocReader.read(file).asFields().fields().forEach((key, value) -> put(root, key, value));
                continue;
            }
            Doc.Fields parent = root;
            for (int at = 0; at < below.get().getNameCount() - 1; at++) {
                parent = parent.fields()
                        .computeIfAbsent(
                                stem(below.get().getName(at)),
                                key -> new Doc.Fields(new LinkedHashMap<>(), file.place(0)))
                        .asFields();
            }
            put(parent, stem(file.path()), DocReader.read(file));
        }
        return root;
    }

    private static void put(Doc.Fields parent, String key, Doc value) {
        if (parent.fields().containsKey(key)) {
            throw value.place()
                    .error(Words.quote(key) + " is already given in "
                            + parent.fields().get(key).place().file());
        }
        parent.put(key, value);
    }

    private static boolean isYaml(Path file) {
        return file.toString().matches("(?s).*\\.ya?ml");
    }

    private static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.(ya?ml|l)$", "");
    }
}
