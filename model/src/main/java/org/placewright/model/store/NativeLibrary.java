package org.placewright.model.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.format.io.UserFolder;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Finds a place for SQLite's native library. Left alone, the driver unpacks it into the temporary folder at every start, which
 * takes time, leaves a copy behind after a kill, and fails where that folder is mounted {@code noexec}, as on many login nodes.
 * So one copy is kept in the user's cache, and the driver's own way is used only where that cannot run.
 */
final class NativeLibrary {
    private static final String FOLDER_PROPERTY = "org.sqlite.lib.path";

    private static boolean located;

    private NativeLibrary() {}

    static synchronized void locate() {
        if (located || System.getProperty(FOLDER_PROPERTY) != null) {
            return;
        }
        located = true;
        Path folder = UserFolder.CACHE
                .path()
                .resolve(String.join(
                        "-",
                        "sqlite",
                        SQLiteJDBCLoader.getVersion(),
                        System.getProperty("os.name"),
                        System.getProperty("os.arch")));
        Path library = folder.resolve(LibraryLoaderUtil.getNativeLibName());
        if (Files.isExecutable(library) || unpack(library)) {
            System.setProperty(FOLDER_PROPERTY, folder.toString());
        }
    }

    private static boolean unpack(Path library) {
        try (InputStream packed = SQLiteJDBCLoader.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + library.getFileName())) {
            if (packed != null && !Files.exists(library)) {
                SafeFiles.write(library, packed.readAllBytes());
            }
            return library.toFile().setExecutable(true) && Files.isExecutable(library);
        } catch (IOException | InputError unusable) {
            return false;
        }
    }
}
