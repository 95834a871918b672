package org.placewright.model.format.clusterfile;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.SourceFile;

/** Lets a cluster file be one of the files of an import. */
public final class ClusterFileReader implements FormatReader {
    private static final Pattern SIGNATURE = Pattern.compile(
            "(?m)^(?:placewright|nodes|generator|switches):|\"placewright\"\\s*:\\s*\\d|\"names\"\\s*:");

    @Override
    public FormatFamily family() {
        return FormatFamily.CLUSTER_FILE;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        return Optional.of("Placewright cluster file").filter(kind -> file.shows(SIGNATURE));
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder) {
        List<Doc> documents = files.stream().map(DocReader::read).toList();
        InputSizeGuard.take(count -> documents.forEach(document -> ClusterDecoder.count(document, count)));
        return IntStream.range(0, files.size())
                .mapToObj(at -> {
                    SourceFile file = files.get(at);
                    Cluster cluster = ClusterDecoder.counted(documents.get(at), ClusterFile.stem(file.path()));
                    return new PartialCluster(
                            family(),
                            file.path().toString(),
                            cluster,
                            cluster.nodes().size() > 0,
                            DocumentScopes.of(file, documents.get(at).asFields(), cluster));
                })
                .toList();
    }
}
