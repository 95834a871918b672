package org.placewright.model.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.Checks;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.clusterfile.ClusterFileReader;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.infiniband.IbNetDiscoverReader;
import org.placewright.model.format.slurm.SlurmReader;
import org.placewright.model.format.text.InputError;
import org.placewright.model.format.text.Place;
import org.placewright.model.format.text.SourceFile;

/** Recognises each file by its content, and merges them all by node name. */
public final class Importer {
    /** In the order of reading: where files disagree, a later kind counts. */
    private static final List<FormatReader> READERS =
            List.of(new ClusterFileReader(), new SlurmReader(), new IbNetDiscoverReader());

    private static final Set<String> GENERIC_NAMES =
            Set.of("slurm", "topology", "gres", "nodes", "partitions", "ibnetdiscover");

    /** Warnings are faults in the files or between them. Notes say what is not modelled. */
    public record Result(Cluster cluster, List<String> recognised, List<String> warnings, List<String> notes) {}

    private Importer() {}

    /** A folder stands for the files in it that are of a known format. */
    public static List<SourceFile> filesAt(Path path, Consumer<String> skipped) {
        if (!Files.isDirectory(path)) {
            return List.of(SourceFile.read(path));
        }
        List<SourceFile> files = new ArrayList<>();
        try (Stream<Path> listing = Files.list(path)) {
            for (Path entry : listing.filter(Files::isRegularFile).sorted().toList()) {
                try {
                    SourceFile file = SourceFile.read(entry);
                    readerOf(file);
                    files.add(file);
                } catch (InputError unknown) {
                    skipped.accept("skipped " + unknown.reason());
                }
            }
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
        if (files.isEmpty()) {
            throw new Place(path.toString(), 0).error("the folder holds no file of a known format");
        }
        return files;
    }

    public static Result read(List<SourceFile> files) {
        Draft draft = new Draft(nameFrom(files.get(0).path()));
        Map<FormatReader, List<SourceFile>> byReader = new HashMap<>();
        List<String> recognised = new ArrayList<>();
        for (SourceFile file : files.stream().distinct().toList()) {
            if (files.size() > 1 && hasNoContent(file)) {
                draft.warn(file.place(0), "the file holds nothing but comments");
                continue;
            }
            FormatReader reader = readerOf(file);
            byReader.computeIfAbsent(reader, key -> new ArrayList<>()).add(file);
            recognised.add(file.path().getFileName() + ": " + reader.name());
        }
        READERS.forEach(reader -> Optional.ofNullable(byReader.get(reader)).ifPresent(own -> reader.read(own, draft)));
        Cluster cluster = draft.merge();
        if (cluster.nodes().size() == 0
                && cluster.wiring().switches().isEmpty()
                && cluster.queues().isEmpty()
                && !byReader.containsKey(READERS.get(0))) {
            throw files.get(0)
                    .place(0)
                    .error("found no node, switch or queue"
                            + draft.warnings().stream()
                                    .findFirst()
                                    .map(warning -> "; " + warning)
                                    .orElse(""));
        }
        List<String> warnings = new ArrayList<>(draft.warnings());
        Checks.run(cluster, Fabric.of(cluster)).stream()
                .filter(problem -> !problem.code().isTidiness())
                .forEach(problem -> warnings.add(problem.message()));
        return new Result(cluster, recognised, warnings, draft.notes());
    }

    private static FormatReader readerOf(SourceFile file) {
        if (hasNoContent(file)) {
            throw file.place(0)
                    .error(file.text().isBlank() ? "the file is empty" : "the file holds nothing but comments");
        }
        int firstLine =
                (int) file.text().lines().takeWhile(Importer::isBlankOrComment).count() + 1;
        return READERS.stream()
                .filter(reader -> reader.recognises(file))
                .findFirst()
                .orElseThrow(() -> file.place(firstLine)
                        .error("not a known format; these are read: "
                                + READERS.stream().map(FormatReader::name).collect(Collectors.joining(", "))));
    }

    private static boolean hasNoContent(SourceFile file) {
        return file.text().lines().allMatch(Importer::isBlankOrComment);
    }

    private static boolean isBlankOrComment(String line) {
        return line.isBlank() || line.stripLeading().startsWith("#");
    }

    /** The file's name, or its folder's where every site's file is called the same. */
    private static String nameFrom(Path file) {
        String stem = ClusterFile.stem(file);
        Path folder = file.toAbsolutePath().normalize().getParent();
        String name = GENERIC_NAMES.contains(stem) && folder != null && folder.getFileName() != null
                ? folder.getFileName().toString()
                : stem;
        return name.isBlank() ? "cluster" : name.replaceAll("\\p{Cntrl}", " ");
    }
}
