package org.placewright.views.common;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.placewright.model.format.Import;
import org.placewright.model.picture.Palette;

/** What a dialog that makes a new workspace needs of the window. */
public interface Opener {
    Sheets sheets();

    Threads threads();

    Palette palette();

    /** Where a workspace of this name would go by default. Nothing is there yet. */
    Path suggestPath(String clusterName);

    /** Saves a cluster where a field says, opens it, and closes the sheet; or has the sheet show why not. */
    void create(Supplier<Import> contents, Field<Path> path, String origin, Sheet sheet);
}
