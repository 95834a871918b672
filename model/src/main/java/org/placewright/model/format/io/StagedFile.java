package org.placewright.model.format.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** The new contents of one file, ready to take the old ones' place. */
sealed interface StagedFile {
    /** A new file that is private is its owner's alone. One that exists keeps its mode. */
    static StagedFile of(Path file, byte[] bytes, boolean isPrivate) {
        try {
            if (isStream(file)) {
                return new ToStream(file, bytes);
            }
            Path target = SafeFiles.writableTarget(file);
            Path temporary = SafeFiles.temporaryBeside(target);
            try {
                return stage(target, temporary, bytes, isPrivate);
            } catch (IOException e) {
                Files.deleteIfExists(temporary);
                throw e;
            }
        } catch (IOException e) {
            throw InputError.of(file, e);
        }
    }

    /** A pipe, a device or one of the process's own streams, which is written to and never replaced. */
    static boolean isStream(Path file) {
        return file.toString().matches("/dev/(stdout|stderr|fd/\\d+)")
                || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
    }

    private static StagedFile stage(Path target, Path temporary, byte[] bytes, boolean isPrivate) throws IOException {
        boolean exists = Files.exists(target);
        if (exists) {
            // A copy takes over the mode and the access lists, and the owner and group if this user may give them.
            Files.copy(target, temporary, StandardCopyOption.COPY_ATTRIBUTES);
        } else if (isPrivate) {
            PrivateFiles.create(temporary);
        } else {
            Files.createFile(temporary);
        }
        overwrite(temporary, bytes);
        boolean renameWouldChangeIt = exists
                && target.getFileSystem().supportedFileAttributeViews().contains("unix")
                && !Files.readAttributes(target, "unix:uid,gid,mode,nlink")
                        .equals(Files.readAttributes(temporary, "unix:uid,gid,mode,nlink"));
        return renameWouldChangeIt ? new InPlace(target, temporary, bytes) : new ByRename(target, temporary);
    }

    private static void overwrite(Path file, byte[] bytes) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            while (buffer.hasRemaining()) {
                channel.write(buffer);
            }
            channel.truncate(bytes.length).force(true);
        }
    }

    void commit();

    /** Removes what is left of the staging, whether or not it was committed. */
    void discard();

    /** The folder whose entries it changes. */
    Optional<Path> folder();

    record ByRename(Path target, Path temporary) implements StagedFile {
        @Override
        public void commit() {
            try {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw InputError.of(target, e);
            }
        }

        @Override
        public void discard() {
            temporary.toFile().delete();
        }

        @Override
        public Optional<Path> folder() {
            return Optional.ofNullable(target.getParent());
        }
    }

    /** For a file with other names or another owner. Until it is whole, the temporary file holds the new contents. */
    record InPlace(Path target, Path temporary, byte[] bytes) implements StagedFile {
        @Override
        public void commit() {
            try {
                byte[] before = Files.readAllBytes(target);
                try {
                    overwrite(target, bytes);
                } catch (IOException full) {
                    overwrite(target, before);
                    throw full;
                }
            } catch (IOException e) {
                throw InputError.of(target, e);
            }
        }

        @Override
        public void discard() {
            temporary.toFile().delete();
        }

        @Override
        public Optional<Path> folder() {
            return Optional.empty();
        }
    }

    record ToStream(Path target, byte[] bytes) implements StagedFile {
        @Override
        public void commit() {
            try {
                Files.write(target, bytes, StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw InputError.of(target, e);
            }
        }

        @Override
        public void discard() {}

        @Override
        public Optional<Path> folder() {
            return Optional.empty();
        }
    }
}
