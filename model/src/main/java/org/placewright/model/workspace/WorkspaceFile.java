package org.placewright.model.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.Authorship;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.PrivateFiles;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.store.Database;
import org.placewright.model.store.JobStore;
import org.placewright.model.store.RevisionStore;
import org.placewright.model.store.StoredState;

/** Makes workspace files, and looks into those that are not open. A new one appears whole or not at all, is private, and never takes the place of work without a copy. */
public final class WorkspaceFile {
    private WorkspaceFile() {}

    /** A workspace that is a copy of a cluster file, and does not mirror it. */
    public static Path copyOf(SourceFile source, Path path, String origin) {
        return create(
                path,
                Outputs.UNFORCED,
                ClusterFile.parse(source).cluster(),
                List.of(),
                origin,
                RevisionStore.digest(source.text()));
    }

    static Path create(
            Path path, Outputs outputs, Cluster cluster, List<PartialCluster> parts, String origin, String fileDigest) {
        return put(path, outputs, temporary -> {
            try (Database database = Database.create(temporary, path)) {
                database.write(() -> {
                    History history = new History(database);
                    history.record(cluster, origin);
                    history.recordImport(parts);
                    StoredState.initial(fileDigest).write(database);
                    return origin;
                });
            }
        });
    }

    /** The cluster as the workspace last had it, without a look at its cluster file and without a write. */
    static Cluster lastCluster(Path path) {
        try (Database database = Database.open(path)) {
            History history = new History(database);
            return database.read(() -> history.clusterAt(history.head()));
        }
    }

    /** Whether a workspace is still just as {@link #copyOf} made it from this file. */
    public static boolean isUntouched(Path path, SourceFile source) {
        try (Database database = Database.open(path)) {
            History history = new History(database);
            return database.read(() -> history.head().id() == 1
                    && new JobStore(database).nextId() == 1
                    && StoredState.read(database).clock() == 0
                    && StoredState.read(database).fileDigest().equals(RevisionStore.digest(source.text())));
        } catch (InputError unreadable) {
            return false;
        }
    }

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
