package org.placewright.model.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** SQLite's driver unpacks its library into the temporary folder, which login nodes often mount {@code noexec}. */
final class NativeLibrary {
    private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";

    private NativeLibrary() {}

    static synchronized void chooseFolder() {
        if (System.getProperty(FOLDER_PROPERTY) == null) {
            String cache = Objects.requireNonNullElse(
                    System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache");
            Stream.of(Path.of(System.getProperty("java.io.tmpdir")), Path.of(cache, "placewright"))
                    .filter(NativeLibrary::allowsExecution)
                    .findFirst()
                    .ifPresent(folder -> System.setProperty(FOLDER_PROPERTY, folder.toString()));
        }
    }

    private static boolean allowsExecution(Path folder) {
        try {
            Path probe = Files.createTempFile(
                    Files.isDirectory(folder) ? folder : Files.createDirectories(folder), "placewright", ".probe");
            boolean allowed = probe.toFile().setExecutable(true) && Files.isExecutable(probe);
            Files.delete(probe);
            return allowed;
        } catch (IOException unusable) {
            return false;
        }
    }
}
