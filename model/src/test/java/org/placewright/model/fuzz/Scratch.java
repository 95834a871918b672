package org.placewright.model.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder of its own for the inputs, so that an Include finds nothing else beside them. */
final class Scratch {
    private static final Path FOLDER = create();

    private Scratch() {}

    static Path path(String name) {
        return FOLDER.resolve(name);
    }

    /** For the readers that stream a file. */
    static Path holding(String text) {
        try {
            return Files.write(path("streamed"), text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path create() {
        try {
            Path folder = Files.createTempDirectory("placewright-fuzz");
            folder.toFile().deleteOnExit();
            folder.resolve("streamed").toFile().deleteOnExit();
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
