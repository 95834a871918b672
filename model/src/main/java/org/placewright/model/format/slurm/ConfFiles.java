package org.placewright.model.format.slurm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.check.slurm.Line;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Names;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Reads Slurm files into logical lines: comments dropped, continuations joined, and each Include followed. */
final class ConfFiles {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_INCLUDES = 10_000;
    private static final int MAX_REPEATED = 4 << 20;
    private static final int MAX_PATH = 4096;

    /** A file that the user gave, with all that it includes: its lines as an import reads them, and as Slurm does. */
    record Unit(Path file, List<ConfLine> lines, List<Line> asInSlurm, Set<Path> included, List<Runnable> messages) {
        boolean isWhole() {
            return lines.stream().anyMatch(ConfScopes::marksWholeConfiguration);
        }
    }

    private final ImportBuilder builder;
    private final Path root;
    private final Path folder;
    private final Unit unit;
    private final boolean stores;
    private final Deque<Path> open = new ArrayDeque<>();
    private final Consumer<ConfLine> reader;
    private Optional<String> cluster = Optional.empty();
    private int includes;
    private long characters;
    private long repeated;

    private ConfFiles(SourceFile file, ImportBuilder builder, Optional<Consumer<ConfLine>> instead) {
        unit = new Unit(file.path(), new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new ArrayList<>());
        stores = instead.isEmpty();
        reader = instead.orElse(unit.lines()::add);
        this.builder = builder;
        root = file.path();
        folder = folderOf(root);
    }

    /** Streams the lines without storing them. */
    static void scan(SourceFile file, ImportBuilder builder, Consumer<ConfLine> reader) {
        new ConfFiles(file, builder, Optional.of(reader)).readFile(file);
    }

    /** A file that another includes is read only there, where the DEFAULT lines before it apply. */
    static List<Unit> read(List<SourceFile> files, ImportBuilder builder) {
        Map<Path, Unit> units = new LinkedHashMap<>();
        for (SourceFile file : files) {
            ConfFiles reader = new ConfFiles(file, builder, Optional.empty());
            reader.readFile(file);
            units.put(identity(file.path()), reader.unit);
        }
        units.keySet()
                .removeAll(units.values().stream()
                        .flatMap(unit -> unit.included().stream())
                        .collect(Collectors.toSet()));
        units.values().forEach(unit -> unit.messages().forEach(Runnable::run));
        return List.copyOf(units.values());
    }

    private void readFile(SourceFile file) {
        open.push(identity(file.path()));
        if (stores) {
            ConfSyntax.savedForm(file).ifPresent(unit.asInSlurm()::add);
        }
        ConfText.eachStatement(file.text(), statement -> readStatement(statement, file));
        open.pop();
    }

    private void readStatement(ConfText.Statement statement, SourceFile file) {
        Place place = file.place(statement.line());
        ConfLine line = ConfLine.of(statement, place);
        if (stores && (statement.include().isPresent() || !line.pairs().isEmpty())) {
            unit.asInSlurm().add(ConfSyntax.line(statement, file));
            statement.settings().stream()
                    .limit(Math.max(0, statement.settings().size() - 1))
                    .filter(ConfSyntax::takesTheNext)
                    .forEach(empty -> unit.messages()
                            .add(() -> builder.mistake(
                                    place, empty.key() + "= has no value, so Slurm takes the next setting for one")));
        }
        if (statement.include().isPresent()) {
            include(statement.include().get().value().replace("%c", cluster.orElse("%c")), file, place);
        } else if (!line.pairs().isEmpty()) {
            if (cluster.isEmpty() && line.kind().equals("clustername")) {
                cluster = Optional.of(line.pairs().get(0).value().toLowerCase(Locale.ROOT));
            }
            reader.accept(line);
        }
    }

    private void include(String name, SourceFile from, Place place) {
        List<Path> found = find(pathOf(name, place), folderOf(from.path()), place);
        if (found.isEmpty()) {
            unit.messages().add(builder.manifest()::markIncomplete);
            unit.messages().add(() -> reportMissing(name, place));
        }
        for (Path path : found) {
            if (open.contains(identity(path))) {
                throw place.error(Words.quote(name) + " includes itself");
            }
            if (open.size() >= MAX_DEPTH || ++includes > MAX_INCLUDES) {
                throw place.error("Include lines pass the limit of " + MAX_DEPTH + " deep or "
                        + Words.number(MAX_INCLUDES) + " in all");
            }
            SourceFile included = SourceFile.read(path);
            characters += included.text().length();
            if (characters > SourceFile.MAX_BYTES) {
                throw place.error(
                        "the included files add up to more than the limit of " + Sizes.exact(SourceFile.MAX_BYTES));
            }
            repeated +=
                    unit.included().add(identity(path)) ? 0 : included.text().length();
            if (repeated > MAX_REPEATED) {
                throw place.error(
                        "files that are included again add up to more than the limit of " + Sizes.exact(MAX_REPEATED));
            }
            unit.messages().add(() -> builder.manifest().addIncluded(included, root));
            readFile(included);
        }
    }

    /** A file of another folder may well be there on the controller. One that belongs in this folder is not. */
    private void reportMissing(String name, Place place) {
        String missing = "the included file " + Words.quote(name) + " was not found, so ";
        String remedy = "; copy it beside this file";
        if (builder.existing().filter(cluster -> cluster.nodes().size() > 0).isPresent()) {
            builder.warn(place, missing + "nothing is removed" + remedy);
        } else if (identity(folder.resolve(pathOf(name, place))).startsWith(identity(folder))) {
            builder.refused(place, missing + "what it defines is missing and Slurm does not start" + remedy);
        } else {
            builder.mistake(place, missing + "what it defines is missing" + remedy);
        }
    }

    private static Path pathOf(String name, Place place) {
        String cause = Words.quote(name) + " is not a file name";
        if (name.length() > MAX_PATH || name.chars().anyMatch(Character::isISOControl)) {
            throw place.error(cause);
        }
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new InputError(place, cause + " in this locale", e);
        }
    }

    /** As written; or else, since configurations are copied off their cluster, by the end of the path beside this file. */
    private List<Path> find(Path written, Path ownFolder, Place place) {
        List<Path> exact = Stream.of(folder, ownFolder)
                .map(base -> matching(base.resolve(written)))
                .filter(paths -> !paths.isEmpty())
                .findFirst()
                .orElse(List.of());
        List<Path> copied = IntStream.range(0, written.getNameCount())
                .mapToObj(skip -> matching(folder.resolve(written.subpath(skip, written.getNameCount()))))
                .map(paths -> paths.stream()
                        .filter(path -> !open.contains(identity(path)))
                        .toList())
                .filter(paths -> !paths.isEmpty())
                .findFirst()
                .orElse(List.of());
        // An absolute path outside the folder may belong to this machine's own cluster, not to the one being imported.
        boolean preferCopy = !copied.isEmpty()
                && (exact.isEmpty()
                        || (written.isAbsolute()
                                && !identity(exact.get(0)).startsWith(identity(folder))
                                && !folder.toAbsolutePath().startsWith("/etc")));
        if (preferCopy) {
            unit.messages().add(() -> builder.note(place + ": read " + copied.get(0) + " for " + written));
        }
        return preferCopy ? copied : exact;
    }

    private static List<Path> matching(Path pattern) {
        String name = String.valueOf(pattern.getFileName());
        if (!name.contains("*")) {
            return Files.isRegularFile(pattern) ? List.of(pattern) : List.of();
        }
        String[] names = Objects.requireNonNullElse(
                folderOf(pattern).toAbsolutePath().toFile().list(), new String[0]);
        return Stream.of(names)
                .filter(Names.matching(name))
                .sorted()
                .map(pattern::resolveSibling)
                .filter(Files::isRegularFile)
                .toList();
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.getParent(), Path.of(""));
    }

    private static Path identity(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException notOnDisk) {
            return path.toAbsolutePath().normalize();
        }
    }
}
