package org.placewright.model.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.Importer;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.text.SourceFile;

/** An import of whatever the user names: files, folders, samples and workspaces. */
public final class Imports {
    private Imports() {}

    public static Importer.Result read(List<String> references) {
        List<String> skipped = new ArrayList<>();
        Importer.Result result = Importer.read(references.stream()
                .flatMap(reference -> sources(reference, skipped).stream())
                .toList());
        return new Importer.Result(
                result.cluster(),
                result.recognised(),
                Stream.concat(skipped.stream(), result.warnings().stream()).toList(),
                result.notes());
    }

    /** How a history names the import. */
    public static String origin(List<String> references) {
        return "Import "
                + Words.some(
                        references.stream()
                                .map(reference ->
                                        String.valueOf(Path.of(reference).getFileName()))
                                .toList(),
                        4);
    }

    private static List<SourceFile> sources(String reference, List<String> skipped) {
        Path path = Path.of(reference);
        Optional<Sample> sample = Sample.named(reference).filter(found -> !Files.exists(path));
        if (sample.isPresent()) {
            return List.of(sample.get().source());
        }
        if (Location.isWorkspace(path)) {
            return List.of(new SourceFile(path, ClusterFile.text(new Location.OfWorkspace(path).load(), path)));
        }
        return Importer.filesAt(path, skipped::add);
    }
}
