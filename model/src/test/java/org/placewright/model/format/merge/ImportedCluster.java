package org.placewright.model.format.merge;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.Fixtures;
import org.placewright.model.RandomEdits;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.format.Import;
import org.placewright.model.format.Importer;
import org.placewright.model.format.clusterfile.DesignedStates;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.SourceFile;

/** A cluster with what a workspace would remember for it, passed through the stored form. */
record ImportedCluster(Cluster cluster, ImportHistory memory, List<Conflict> conflicts) {
    static ImportedCluster of(List<SourceFile> files) {
        Import read = Importer.read(files, new ImportMessages());
        return new ImportedCluster(
                read.cluster(),
                new ImportHistory(
                        read.parts().stream().map(ImportedCluster::stored).toList(), List.of()),
                List.of());
    }

    /** Names and texts in turn. */
    static ImportedCluster of(String... files) {
        return of(files(files));
    }

    static ImportedCluster unremembered(String yaml) {
        return new ImportedCluster(Fixtures.yaml(yaml), ImportHistory.NONE, List.of());
    }

    static List<SourceFile> files(String... namesAndTexts) {
        return IntStream.range(0, namesAndTexts.length / 2)
                .mapToObj(at -> new SourceFile(Path.of(namesAndTexts[2 * at]), namesAndTexts[2 * at + 1]))
                .toList();
    }

    ImportedCluster edited(Edit... edits) {
        Edit all = Edit.all("", List.of(edits));
        return new ImportedCluster(
                all.applyTo(cluster),
                new ImportHistory(
                        memory.parts(),
                        Stream.concat(memory.renamings().stream(), all.renamings().stream())
                                .toList()),
                List.of());
    }

    ImportedCluster editedAtRandom(Random random, int most) {
        ImportedCluster design = this;
        for (int left = 1 + random.nextInt(most); left > 0; left--) {
            Edit edit = RandomEdits.next(random, design.cluster);
            design = RandomEdits.attempt(edit, design.cluster).equals(design.cluster) ? design : design.edited(edit);
        }
        return design;
    }

    /** As a workspace of format 1 has it. */
    ImportedCluster withoutManifests() {
        return new ImportedCluster(
                cluster,
                new ImportHistory(
                        memory.parts().stream()
                                .filter(part -> part.family() != FormatFamily.CLUSTER_FILE)
                                .map(part -> part.with(ImportManifest.UNKNOWN))
                                .toList(),
                        List.of()),
                List.of());
    }

    ImportedCluster importing(String... files) {
        return importing(files(files));
    }

    ImportedCluster importing(List<SourceFile> files) {
        Import read = Importer.readInto(cluster, memory, files, new ImportMessages());
        Map<FormatFamily, PartialCluster> parts = new TreeMap<>();
        memory.parts().forEach(part -> parts.put(part.family(), part));
        read.parts().forEach(part -> parts.put(part.family(), stored(part)));
        return new ImportedCluster(
                read.cluster(), new ImportHistory(List.copyOf(parts.values()), memory.renamings()), read.conflicts());
    }

    String select(String selection) {
        return Fixtures.select(cluster, selection);
    }

    List<String> conflictTexts() {
        return conflicts.stream().map(Conflict::toString).toList();
    }

    private static PartialCluster stored(PartialCluster part) {
        return part.with(DesignedStates.decode(reread(DesignedStates.encode(part.cluster()))))
                .with(ManifestCodec.decode(reread(ManifestCodec.encode(part.manifest()))));
    }

    private static Doc.Fields reread(Doc document) {
        return DocReader.read(new SourceFile(Path.of("stored.json"), JsonWriter.compact(document)))
                .asFields();
    }
}
