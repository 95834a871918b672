package org.placewright.model.format.io;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The checksums of the last files that were written without a signature, as a table must be. They are kept in the user's cache. */
final class WrittenTables {
    private static final int MOST_REMEMBERED = 1_000;

    private WrittenTables() {}

    /** Whether the file is as it was written; empty if that is not remembered. */
    static Optional<Boolean> isIntact(Path file, String text) {
        try {
            return Optional.of(Files.readString(entry(file)).equals(Signature.checksum(text)));
        } catch (IOException notRemembered) {
            return Optional.empty();
        }
    }

    /** Without a cache the next write only has to be more careful, so a failure here is none of the command's. */
    static void remember(Path file, String text) {
        try {
            Path folder = Files.createDirectories(folder());
            Files.writeString(entry(file), Signature.checksum(text));
            try (Stream<Path> entries = Files.list(folder)) {
                entries.map(entry -> Map.entry(entry.toFile().lastModified(), entry))
                        .sorted(Map.Entry.comparingByKey(Comparator.reverseOrder()))
                        .skip(MOST_REMEMBERED)
                        .forEach(oldest -> oldest.getValue().toFile().delete());
            }
        } catch (IOException noCache) {
            System.getLogger(WrittenTables.class.getName()).log(System.Logger.Level.DEBUG, noCache);
        }
    }

    private static Path entry(Path file) throws IOException {
        return folder().resolve(
                        UUID.nameUUIDFromBytes(file.toRealPath().toString().getBytes(StandardCharsets.UTF_8))
                                .toString());
    }

    private static Path folder() {
        return UserFolder.CACHE.path().resolve("tables");
    }
}
