package org.placewright.model.format.io;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Files that only their owner may read, where the file system has modes. */
public final class PrivateFiles {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");

    private PrivateFiles() {}

    /** The file is never open to others, not even for a moment. */
    public static Path create(Path file) throws IOException {
        return hasModes(file)
                ? Files.createFile(file, PosixFilePermissions.asFileAttribute(OWNER_ONLY))
                : Files.createFile(file);
    }

    /** Refuses a file that stays open to everybody. One that its owner has shared with a group alone may stay so. */
    public static void restrict(Path file) {
        if (restrictIfOwned(file).contains(PosixFilePermission.OTHERS_READ)) {
            throw new Place(file.toString(), 0)
                    .error(
                            "everybody can read this file, and only its owner can change that, so it cannot hold users' jobs");
        }
    }

    /** Returns the mode that the file then has. */
    public static Set<PosixFilePermission> restrictIfOwned(Path file) {
        try {
            Set<PosixFilePermission> mode = hasModes(file) ? Files.getPosixFilePermissions(file) : OWNER_ONLY;
            try {
                if (!OWNER_ONLY.containsAll(mode)) {
                    Files.setPosixFilePermissions(file, OWNER_ONLY);
                }
                return OWNER_ONLY;
            } catch (FileSystemException notTheOwner) {
                return mode;
            }
        } catch (IOException e) {
            throw InputError.of(file, e);
        }
    }

    private static boolean hasModes(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
