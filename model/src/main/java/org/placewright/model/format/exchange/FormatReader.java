package org.placewright.model.format.exchange;

import java.util.List;
import org.placewright.model.format.text.SourceFile;

/** Reads one family of formats. To add one, implement this and list it in {@code Importer}. */
public interface FormatReader {
    /** What the files are called in a message. */
    String name();

    /** Judges by content alone. In doubt answer no: an unknown file gets a clear error, a misread one does not. */
    boolean recognises(SourceFile file);

    /** Gets all the files that it recognised at once, since they may refer to each other. */
    void read(List<SourceFile> files, Draft draft);
}
