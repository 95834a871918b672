package org.placewright.model.format.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;

/** The files that a script names. It is not known where the job will be submitted from, so its own folder is tried, then ours. */
final class NamedFiles {
    private NamedFiles() {}

    static Optional<SourceFile> read(String name, Place place) {
        try {
            return Stream.of(folderOf(place).resolve(name), Path.of(name))
                    .filter(path -> Files.isRegularFile(path) && Files.isReadable(path))
                    .findFirst()
                    .map(SourceFile::read);
        } catch (InvalidPathException noName) {
            return Optional.empty();
        }
    }

    /** In bytes, and 0 for what is no file beside the script. */
    static long size(String name, Place place) {
        try {
            Path path = folderOf(place).resolve(name);
            return Files.isRegularFile(path) ? Files.size(path) : 0;
        } catch (InvalidPathException | IOException notHere) {
            return 0;
        }
    }

    static Path folderOf(Place place) {
        return Path.of(place.file()).resolveSibling("");
    }
}
