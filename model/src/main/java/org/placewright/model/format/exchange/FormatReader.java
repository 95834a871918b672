package org.placewright.model.format.exchange;

import java.util.List;
import java.util.Optional;
import org.placewright.model.format.io.SourceFile;

/** Reads one family of formats. To add one, implement this and list it in {@code Importer}. */
public interface FormatReader {
    FormatFamily family();

    /** What kind of file this is, by its content. In doubt say nothing: an unknown file gets a clear error, a misread one does not. */
    Optional<String> recognise(SourceFile file);

    /**
     * As {@link #recognise}, for a file that another family could have written too. The other files of the import then
     * decide.
     */
    default Optional<String> recogniseAmbiguous(SourceFile file) {
        return Optional.empty();
    }

    /** Gets all its files at once, since they may refer to each other. */
    List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder);
}
