package org.placewright.model.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.placewright.model.format.text.InputError;
import org.placewright.model.format.text.SafeFiles;
import org.placewright.model.format.text.SourceFile;

/** The cluster file that a workspace is named after, and keeps in step with. */
record Mirror(Path path) {
    static final String SUFFIX = ".placewright.db";

    static Optional<Mirror> of(Path workspace) {
        return Optional.of(String.valueOf(workspace.getFileName()))
                .filter(name -> name.endsWith(SUFFIX))
                .map(name -> workspace.resolveSibling(name.substring(0, name.length() - SUFFIX.length())))
                .filter(Files::isRegularFile)
                .map(Mirror::new);
    }

    SourceFile read() {
        return SourceFile.read(path);
    }

    /** Changes when the file does, and spares reading it. */
    String stamp() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.size() + " " + attributes.lastModifiedTime();
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }

    /** Runs work that may write the file while no other Placewright does. It is given a way to say that it has, and if it fails after that the file is put back. */
    <T> T guarding(Function<Runnable, T> work) {
        return SafeFiles.locked(path, () -> {
            byte[] before = bytes();
            AtomicBoolean written = new AtomicBoolean();
            try {
                return work.apply(() -> written.set(true));
            } catch (RuntimeException failure) {
                if (written.get()) {
                    SafeFiles.write(path, before);
                }
                throw failure;
            }
        });
    }

    private byte[] bytes() {
        try {
            return Files.readAllBytes(path);
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }
}
