package org.placewright.views.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.placewright.model.format.Import;
import org.placewright.model.format.Importer;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Reading;
import org.placewright.model.site.SchedulerSearch;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Capture;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Workspace;
import org.placewright.model.workspace.WorkspaceFile;

/** Opens whatever the user names as a session. All of it touches the disk, so none belongs on the JavaFX thread. */
record Sessions(Path workspaces) {
    /** The warning is what the user should know before editing, or empty. */
    record Opened(Session session, String warning) {}

    Opened open(Location location) {
        if (location instanceof Location.OfSample sample) {
            return start(Workspace.open(copyOf(sample.sample().source(), "Copy the sample ")), "");
        }
        if (location instanceof Location.OfFile file && !isWritable(file.path())) {
            Path copy = copyOf(SourceFile.read(file.path()), "Copy ");
            return start(
                    Workspace.open(copy),
                    file.path() + " or its folder is read-only, so this is a copy, in " + copy + ".");
        }
        if (location instanceof Location.OfFile file) {
            return start(Workspace.beside(file), "");
        }
        Path path = ((Location.OfWorkspace) location).path();
        return start(
                Workspace.open(path),
                isWritable(path) ? "" : path + " or its folder is read-only. To edit it, use File > Save a copy.");
    }

    private static boolean isWritable(Path file) {
        return Files.isWritable(file) && Files.isWritable(file.toAbsolutePath().resolveSibling("."));
    }

    private static Opened start(Workspace workspace, String warning) {
        try {
            return new Opened(new Session(workspace), warning);
        } catch (RuntimeException failure) {
            workspace.close();
            throw failure;
        }
    }

    Opened create(Import contents, Path path, String origin) {
        Location.save(contents, path, Outputs.UNFORCED, origin);
        return open(Location.of(path.toString()));
    }

    /** The workspace that was made for a cluster before, if it is still there and the cluster still seems the same, or else a new one. */
    Opened forCluster(SchedulerSearch.Found found, Optional<String> earlier) {
        Reading reading = found.reading();
        Connection connection = found.shell().connection();
        Optional<Path> same = earlier.map(Path::of).filter(Files::isRegularFile).filter(path -> {
            try (Workspace workspace = Workspace.open(path)) {
                return workspace.origin().mismatch(connection, reading).isEmpty();
            }
        });
        if (same.isPresent()) {
            return open(new Location.OfWorkspace(same.get()));
        }
        if (reading.cluster().nodes().size() == 0) {
            throw new Refusal(connection.label() + " lists no nodes");
        }
        Import read = Importer.checked(reading.imported());
        return create(read, unusedPath(read.cluster().name()), new Capture(reading, Optional.of(connection)).origin());
    }

    Path unusedPath(String clusterName) {
        return firstPath(clusterName, path -> false);
    }

    /** A copy that nobody has touched is used again; one that holds work is left alone. */
    private Path copyOf(SourceFile source, String verb) {
        Path path = firstPath(ClusterFile.stem(source.path()), taken -> WorkspaceFile.isUntouched(taken, source));
        return Files.exists(path) ? path : WorkspaceFile.copyOf(source, path, verb + source.path());
    }

    private Path firstPath(String clusterName, Predicate<Path> mayBeUsedAgain) {
        String stem = clusterName.strip().replaceAll("[^\\p{L}\\p{N}._-]+", "-");
        Function<String, Path> path = name -> workspaces.resolve(name + ".db");
        return path.apply(Names.unused(
                stem.isEmpty() ? "cluster" : stem,
                name -> Files.exists(path.apply(name)) && !mayBeUsedAgain.test(path.apply(name))));
    }
}
