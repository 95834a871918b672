package org.placewright.model.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.function.Consumer;
import org.placewright.model.format.io.Authorship;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.PrivateFiles;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.store.Database;
import org.placewright.model.store.StoredState;

/** Puts a new workspace at a path. It appears whole or not at all, is private, and never takes the place of work without a copy. */
final class WorkspaceFile {
    private WorkspaceFile() {}

    /** The maker is given a free name beside the path, and writes the workspace there. */
    static Path put(Path path, Outputs outputs, Consumer<Path> maker) {
        outputs.checkAbsent(path);
        try {
            Path target = SafeFiles.writableTarget(path);
            if (Files.exists(target) && !Files.isRegularFile(target)) {
                throw new Place(path.toString(), 0).error("a workspace must be an ordinary file");
            }
            Path temporary = SafeFiles.temporaryBeside(target);
            try {
                maker.accept(temporary);
                outputs.checkAbsent(path);
                if (Authorship.of(target) != Authorship.WORKSPACE || !replacedUnderItsLock(path, temporary, outputs)) {
                    Files.deleteIfExists(target.resolveSibling(target.getFileName() + "-journal"));
                    Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
                }
                SafeFiles.settle(Objects.requireNonNull(target.getParent()));
                return path;
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }

    /** Others may have a workspace open, so SQLite replaces it. One that is damaged or too new can only be copied as it is. */
    private static boolean replacedUnderItsLock(Path path, Path replacement, Outputs outputs) {
        try (Database old = Database.open(path)) {
            old.lockOthersOut();
            if (StoredState.holdsWork(old)) {
                Path copy = Outputs.workspaceCopy(path);
                old.copyTo(copy);
                outputs.tellOfCopy(path, copy);
            }
            PrivateFiles.restrict(path);
            old.restore(replacement);
            return true;
        } catch (InputError failure) {
            if (!Database.isAboutContents(failure)) {
                throw failure;
            }
            outputs.keepWorkspace(path);
            return false;
        }
    }
}
