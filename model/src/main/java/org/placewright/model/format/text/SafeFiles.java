package org.placewright.model.format.text;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Writes files so that a crash leaves the old one or the new one, never a part. */
public final class SafeFiles {
    private static final Object ONE_LOCKER_IN_THIS_PROCESS = new Object();

    private static final String TEMPORARY = ".placewright-tmp";
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    private SafeFiles() {}

    public static void write(Path file, String text) {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    public static void write(Path file, byte[] bytes) {
        writeAll(Map.of(file, bytes));
    }

    /** Replaces none until all are safely on disk. A symbolic link is followed, and permissions are kept. */
    public static void writeAll(Map<Path, byte[]> files) {
        Map<Path, Path> staged = new LinkedHashMap<>();
        Path current = Path.of("");
        try {
            for (Map.Entry<Path, byte[]> file : files.entrySet()) {
                current = file.getKey();
                Path target = writableTarget(current);
                Path temporary = temporaryBeside(target);
                staged.put(temporary, target);
                stage(temporary, target, file.getValue());
            }
            for (Map.Entry<Path, Path> move : staged.entrySet()) {
                current = move.getValue();
                Files.move(move.getKey(), move.getValue(), StandardCopyOption.ATOMIC_MOVE);
            }
            staged.values().stream().map(Path::getParent).distinct().forEach(SafeFiles::settle);
        } catch (IOException e) {
            staged.keySet().forEach(temporary -> temporary.toFile().delete());
            throw InputError.of(current, e);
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
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return file.toAbsolutePath();
    }

    public static Path temporaryBeside(Path file) {
        return file.resolveSibling(
                "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-"
                        + ProcessHandle.current().pid() + TEMPORARY);
    }

    /** Runs a read-change-write while no other Placewright does so on the same file. */
    public static <T> T locked(Path file, Supplier<T> work) {
        synchronized (ONE_LOCKER_IN_THIS_PROCESS) {
            try {
                Path real = file.toRealPath();
                Path lock = real.resolveSibling("." + real.getFileName() + ".lock");
                while (true) {
                    try (FileChannel channel =
                            FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                        channel.lock();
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

    private static void stage(Path temporary, Path target, byte[] bytes) throws IOException {
        try (FileChannel channel =
                FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            if (Files.exists(target)
                    && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
            }
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            while (buffer.hasRemaining()) {
                channel.write(buffer);
            }
            channel.force(true);
        }
    }
}
