package org.placewright.model.format.clusterfile;

import java.util.List;
import java.util.regex.Pattern;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.text.SourceFile;

/** Lets a cluster file be one of the files of an import. */
public final class ClusterFileReader implements FormatReader {
    private static final Pattern TELLTALE =
            Pattern.compile("(?m)^(?:placewright|nodes|generator|switches):|\"placewright\"\\s*:|\"names\"\\s*:");

    @Override
    public String name() {
        return "Placewright cluster file";
    }

    @Override
    public boolean recognises(SourceFile file) {
        return TELLTALE.matcher(file.text()).find();
    }

    @Override
    public void read(List<SourceFile> files, Draft draft) {
        files.forEach(file ->
                draft.addCluster(file.path().toString(), ClusterFile.parse(file).cluster()));
    }
}
