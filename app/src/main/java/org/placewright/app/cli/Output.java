package org.placewright.app.cli;

import java.nio.file.Path;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Words;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Option;

/** The options of a command that makes a cluster. */
final class Output {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "A cluster file (.yaml, .json) or a workspace (.db).")
    Path path;

    @Option(names = "--force", description = "Replace OUT if it exists.")
    boolean force;

    void check() {
        Location.checkOutput(path, force);
    }

    /** Returns a line that says what was written. */
    String save(Cluster cluster, String origin) {
        Location.save(cluster, path, force, origin);
        return "Wrote " + path + ": " + summary(cluster);
    }

    static String summary(Cluster cluster) {
        return Words.count(cluster.nodes().size(), "node") + ", "
                + Words.count(cluster.wiring().switches().size(), "switch") + ", "
                + Words.count(cluster.queues().size(), "queue");
    }
}
