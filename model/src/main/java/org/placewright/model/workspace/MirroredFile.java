package org.placewright.model.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.TransientStates;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SafeFiles;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.store.Database;
import org.placewright.model.store.FileChangeStore;
import org.placewright.model.store.Revision;
import org.placewright.model.store.RevisionStore;

/** The cluster file that a workspace is named after, and keeps in step with. */
final class MirroredFile {
    private static final String SUFFIX = ".placewright.db";

    private record Written(byte[] before, SourceFile after) {}

    private final Path path;
    private @Nullable Written written;
    private String checkedStamp = "";

    private MirroredFile(Path path) {
        this.path = path;
    }

    /** A workspace is private, so where the usual one is somebody else's, this user has one of their own. */
    static Path workspaceOf(Path clusterFile) {
        Path usual = Path.of(clusterFile + SUFFIX);
        return Files.exists(usual) && !Files.isReadable(usual) ? Path.of(clusterFile + ownSuffix()) : usual;
    }

    static Optional<MirroredFile> of(Path workspace) {
        String name = workspace.toString();
        return Stream.of(ownSuffix(), SUFFIX)
                .filter(name::endsWith)
                .map(suffix -> Path.of(name.substring(0, name.length() - suffix.length())))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(MirroredFile::new);
    }

    private static String ownSuffix() {
        return "." + System.getProperty("user.name").replaceAll("[^\\w.-]", "_") + SUFFIX;
    }

    Path path() {
        return path;
    }

    /** Turns a change that was made to the file outside the workspace into a revision. */
    void takeInChanges(Stores stores, Database database) {
        String stamp = SafeFiles.stamp(path);
        if (!stamp.equals(checkedStamp)) {
            if (!agrees(read(), stores)) {
                change(stores, database, history -> true, History::head);
            }
            checkedStamp = stamp;
        }
    }

    /**
     * Changes the design, and the file with it. The file is written before the commit: if a crash loses the commit, the file
     * brings the edit back.
     *
     * @param model afterwards, the revision whose text the file gets back if it has ever had one
     */
    <T> T change(Stores stores, Database database, Function<History, T> work, Function<History, Revision> model) {
        return editing(() -> stores.writeDesign(history -> {
            SourceFile source = read();
            if (!agrees(source, stores)) {
                history.recordIfChanged(
                        TransientStates.carriedOver(
                                history.current().cluster(),
                                ClusterFile.parse(source).cluster()),
                        "Change " + path.getFileName() + " outside the console",
                        List.of());
                stores.carryJobsToHead();
            }
            Cluster before = history.current().cluster().design();
            long contents = history.current().revision().contents();
            T result = work.apply(history);
            stores.carryJobsToHead();
            Cluster after = history.current().cluster().design();
            SourceFile agreed = source;
            if (!after.equals(before)) {
                FileChangeStore changes = new FileChangeStore(database);
                agreed = rewrite(
                        new ClusterFile(source, before),
                        after,
                        changes.textOf(model.apply(history).contents(), source.text()));
                changes.add(contents, source.text(), agreed.text());
            }
            stores.setFileDigest(RevisionStore.digest(agreed.text()));
            return result;
        }));
    }

    private static boolean agrees(SourceFile source, Stores stores) {
        return RevisionStore.digest(source.text()).equals(stores.state().fileDigest());
    }

    private SourceFile read() {
        return SourceFile.read(path);
    }

    /** Runs work that may {@link #rewrite} the file. If it fails after that, the file is put back. */
    private <T> T editing(Supplier<T> work) {
        return SafeFiles.editing(path, () -> {
            try {
                return work.get();
            } catch (RuntimeException failure) {
                if (written != null && read().text().equals(written.after().text())) {
                    SafeFiles.write(path, written.before());
                }
                throw failure;
            } finally {
                written = null;
            }
        });
    }

    /** @param earlierText what the file once held with this cluster, which an undo brings back to the letter */
    private SourceFile rewrite(ClusterFile file, Cluster edited, Optional<String> earlierText) {
        ClusterFile changed = earlierText
                .map(text -> ClusterFile.parse(new SourceFile(path, text)))
                .filter(earlier -> earlier.cluster().equals(edited))
                .orElseGet(() -> file.edited(edited));
        try {
            written = new Written(
                    Files.readAllBytes(path), file.replaceWith(changed).source());
            return written.after();
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }
}
