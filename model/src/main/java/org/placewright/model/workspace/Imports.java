package org.placewright.model.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.Importer;
import org.placewright.model.format.InputFiles;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.merge.ImportHistory;
import org.placewright.model.text.Words;

/** An import of whatever the user names: files, folders, samples and workspaces, and text that was pasted. The infrastructure is that of a RacksDB, or empty. */
public record Imports(List<String> references, List<SourceFile> pasted, String infrastructure) {
    public Imports(List<String> references, List<SourceFile> files) {
        this(references, files, "");
    }

    public static Imports of(List<String> references) {
        return new Imports(references, List.of());
    }

    /** A cluster by its name or file, or else whatever an import makes of the file or folder. */
    public static Cluster clusterAt(String reference, Consumer<String> warnings) {
        Path path = Path.of(reference);
        if (!Files.exists(path) || Location.holdsACluster(path)) {
            return Location.of(reference).load();
        }
        Import read = of(List.of(reference)).read();
        read.warnings().forEach(warnings);
        return read.cluster();
    }

    public Import read() {
        ImportMessages messages = new ImportMessages();
        return Importer.read(sources(messages), infrastructure, messages);
    }

    /** What the cluster becomes, given what is remembered of earlier imports. */
    public Import readInto(Cluster current, ImportHistory earlier) {
        ImportMessages messages = new ImportMessages();
        return Importer.readInto(current, earlier, sources(messages), infrastructure, messages);
    }

    /** How a history names the import. */
    public String origin() {
        return "Import "
                + Words.some(
                        Stream.concat(
                                        references.stream().map(Path::of),
                                        pasted.stream().map(SourceFile::path))
                                .map(path -> String.valueOf(path.getFileName()))
                                .toList(),
                        4);
    }

    private List<SourceFile> sources(ImportMessages messages) {
        return Stream.concat(
                        references.stream().flatMap(reference -> sources(reference, messages).stream()),
                        pasted.stream().flatMap(text -> InputFiles.of(text, messages).stream()))
                .toList();
    }

    private static List<SourceFile> sources(String reference, ImportMessages messages) {
        Path path = Path.of(reference);
        Optional<Sample> sample = Sample.named(reference).filter(found -> !Files.exists(path));
        if (sample.isPresent()) {
            return List.of(sample.get().source());
        }
        if (Location.isWorkspace(path)) {
            return List.of(new SourceFile(path, ClusterFile.text(new Location.OfWorkspace(path).design(), path)));
        }
        return Importer.filesAt(path, messages);
    }
}
