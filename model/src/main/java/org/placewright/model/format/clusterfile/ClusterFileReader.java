package org.placewright.model.format.clusterfile;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.exchange.Family;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.Part;
import org.placewright.model.format.text.SourceFile;

/** Lets a cluster file be one of the files of an import. */
public final class ClusterFileReader implements FormatReader {
    private static final Pattern TELLTALE = Pattern.compile(
            "(?m)^(?:placewright|nodes|generator|switches):|\"placewright\"\\s*:\\s*\\d|\"names\"\\s*:");

    @Override
    public Family family() {
        return Family.CLUSTER_FILE;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        return Optional.of("Placewright cluster file").filter(kind -> file.shows(TELLTALE));
    }

    @Override
    public List<Part> read(List<SourceFile> files, Draft draft) {
        return files.stream()
                .map(file -> {
                    Cluster cluster = ClusterFile.parse(file).cluster();
                    return new Part(
                            family(),
                            file.path().toString(),
                            cluster,
                            cluster.nodes().size() > 0);
                })
                .toList();
    }
}
