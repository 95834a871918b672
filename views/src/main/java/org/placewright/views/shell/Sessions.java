package org.placewright.views.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Names;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.format.Import;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Workspace;

/** Opens whatever the user names as a session. All of it touches the disk, so none belongs on the JavaFX thread. */
record Sessions(Path workspaces) {
    /** The warning is what an edit would cost the cluster file, or empty. */
    record Opened(Session session, String warning) {}

    Opened open(Location location) {
        Workspace workspace;
        if (location instanceof Location.OfSample sample) {
            workspace = Workspace.open(copyOf(sample.sample()));
        } else {
            workspace = location instanceof Location.OfFile file
                    ? Workspace.beside(file)
                    : Workspace.open(((Location.OfWorkspace) location).path());
        }
        try {
            String warning = workspace.fileWarning().orElse("");
            return new Opened(new Session(workspace), warning);
        } catch (RuntimeException failure) {
            workspace.close();
            throw failure;
        }
    }

    Opened create(Import contents, Path path, String origin) {
        if (Files.exists(path)) {
            throw new Refusal("that file exists; choose another name");
        }
        Location.save(contents.cluster(), contents.parts(), path, false, origin);
        return open(Location.of(path.toString()));
    }

    Path unusedPath(String clusterName) {
        String stem = clusterName.strip().replaceAll("[^\\p{L}\\p{N}._-]+", "-");
        return workspaces.resolve(
                Names.unused(stem.isEmpty() ? "cluster" : stem, name -> Files.exists(workspaces.resolve(name + ".db")))
                        + ".db");
    }

    /** A copy that nobody has touched is used again; one that holds work is left alone. */
    private Path copyOf(Sample sample) {
        Cluster cluster = sample.load();
        Path path = workspaces.resolve(Names.unused(
                        sample.id(),
                        name -> Files.exists(workspaces.resolve(name + ".db"))
                                && !Workspace.isUntouched(workspaces.resolve(name + ".db"), cluster))
                + ".db");
        return Files.exists(path) ? path : Workspace.create(path, cluster, "Copy the sample " + sample.id());
    }
}
