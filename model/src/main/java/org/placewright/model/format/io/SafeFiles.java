package org.placewright.model.format.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLockInterruptionException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.placewright.model.text.Refusal;

/** Writes files so that a crash leaves the old one or the new one, never a part. */
public final class SafeFiles {
    private static final Object ONE_LOCKER_IN_THIS_PROCESS = new Object();

    private static final String TEMPORARY = ".placewright-tmp";
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    private static final int MOST_LINKS = 40;
    private static final int MOST_TRIES = 5;

    private static final class SavedMeanwhile extends Refusal {
        SavedMeanwhile(Path file) {
            super(file + ": another program keeps saving this file, so it was left as it is; try again");
        }
    }

    private SafeFiles() {}

    public static void write(Path file, String text) {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    public static void write(Path file, byte[] bytes) {
        writeAll(Map.of(file, bytes), Set.of());
    }

    /** The new contents are never open to others, not even for a moment. */
    static void writePrivately(Path file, byte[] bytes) {
        if (Files.isRegularFile(file) && !StagedFile.isStream(file)) {
            PrivateFiles.restrictIfOwned(file);
        }
        writeAll(Map.of(file, bytes), Set.of(file));
    }

    /** Replaces none until all are safely on disk. A file keeps its owner, group, mode and links. */
    static void writeAll(Map<Path, byte[]> files, Set<Path> forOwnerAlone) {
        writeAll(files, forOwnerAlone, () -> {});
    }

    /** Writes an edited file, unless another program has saved it since it was read. Belongs inside {@link #editing}. */
    public static void replace(SourceFile read, byte[] edited) {
        writeAll(Map.of(read.path(), edited), Set.of(), () -> {
            // Reading a large file takes long enough for a save to slip in, so the last look is a quick one.
            String stamp = stamp(read.path());
            if (!SourceFile.read(read.path()).text().equals(read.text())
                    || !stamp(read.path()).equals(stamp)) {
                throw new SavedMeanwhile(read.path());
            }
        });
    }

    private static void writeAll(Map<Path, byte[]> files, Set<Path> forOwnerAlone, Runnable lastCheck) {
        List<StagedFile> staged = new ArrayList<>();
        try {
            files.forEach((file, bytes) -> staged.add(StagedFile.of(file, bytes, forOwnerAlone.contains(file))));
            lastCheck.run();
            staged.forEach(StagedFile::commit);
        } finally {
            staged.forEach(StagedFile::discard);
        }
        staged.stream().flatMap(file -> file.folder().stream()).distinct().forEach(SafeFiles::settle);
    }

    /** Changes when the file does, and spares reading it. */
    public static String stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.size() + " " + attributes.lastModifiedTime();
        } catch (IOException e) {
            throw InputError.of(file, e);
        }
    }

    /**
     * After a move into a folder: makes the move outlast a power cut, and clears away what a killed writer left there long ago.
     * Not every file system allows either, and the file is whole without them.
     */
    public static void settle(Path folder) {
        try (FileChannel channel = FileChannel.open(folder);
                DirectoryStream<Path> left = Files.newDirectoryStream(folder, ".*" + TEMPORARY + "{,-journal}")) {
            channel.force(true);
            for (Path temporary : left) {
                if (Files.getLastModifiedTime(temporary)
                        .toInstant()
                        .isBefore(Instant.now().minus(ABANDONED_AFTER))) {
                    Files.delete(temporary);
                }
            }
        } catch (IOException | DirectoryIteratorException notAllowed) {
            System.getLogger(SafeFiles.class.getName()).log(System.Logger.Level.DEBUG, notAllowed);
        }
    }

    /** The real path to write to, with its folder made. */
    public static Path writableTarget(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new FileSystemException(file.toString(), null, "this is a folder, not a file");
        }
        if (Files.exists(file)) {
            file.getFileSystem().provider().checkAccess(file, AccessMode.WRITE);
            return file.toRealPath();
        }
        Path end = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(end); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemException(file.toString(), null, "its symbolic links form a loop");
            }
            end = end.resolveSibling(Files.readSymbolicLink(end));
        }
        Path folder = Objects.requireNonNull(end.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return end;
    }

    public static Path temporaryBeside(Path file) {
        return file.resolveSibling(
                "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-"
                        + ProcessHandle.current().pid() + TEMPORARY);
    }

    /** Runs a read-change-write under the lock, and again from the start if another program saves the file meanwhile. */
    public static <T> T editing(Path file, Supplier<T> work) {
        return locked(file, () -> {
            for (int tries = 1; ; tries++) {
                try {
                    return work.get();
                } catch (SavedMeanwhile saved) {
                    if (tries == MOST_TRIES) {
                        throw saved;
                    }
                }
            }
        });
    }

    /** Runs work while no other Placewright does so on the same file. */
    public static <T> T locked(Path file, Supplier<T> work) {
        synchronized (ONE_LOCKER_IN_THIS_PROCESS) {
            try {
                Path real = file.toRealPath();
                Path lock = real.resolveSibling("." + real.getFileName() + ".lock");
                while (true) {
                    try (FileChannel channel =
                            FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                        take(channel, file, lock);
                        // A holder deletes the lock file and then marks it, so whoever waited on that one starts again.
                        if (channel.size() == 0) {
                            try {
                                return work.get();
                            } finally {
                                Files.deleteIfExists(lock);
                                channel.write(ByteBuffer.allocate(1));
                            }
                        }
                        if (lock.toFile().length() > 0) {
                            Files.deleteIfExists(lock);
                        }
                    }
                }
            } catch (IOException e) {
                throw InputError.of(file, e);
            }
        }
    }

    private static void take(FileChannel channel, Path file, Path lock) throws IOException {
        try {
            channel.lock();
        } catch (FileLockInterruptionException | ClosedChannelException interrupted) {
            throw interrupted;
        } catch (IOException e) {
            Files.deleteIfExists(lock);
            throw new InputError(
                    new Place(file.toString(), 0),
                    "it cannot be locked for the change (" + e.getMessage()
                            + "); it seems that its file system does not support locking, so move it to a local disk",
                    e);
        }
    }
}
