package org.placewright.app.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The small inputs in {@code src/test/cases}, a folder for each. */
public final class Cases {
    private Cases() {}

    /** Returns a copy inside a folder, which a test may change. */
    public static Path copy(String name, Path folder) {
        try {
            return Folders.copy(Path.of("src/test/cases", name), folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
