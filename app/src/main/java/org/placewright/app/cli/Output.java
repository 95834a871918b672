package org.placewright.app.cli;

import java.nio.file.Path;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.Import;
import org.placewright.model.format.text.Outputs;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of a command that makes a cluster. */
final class Output {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "A cluster file (.yaml, .json) or a workspace (.db).")
    Path path;

    @Option(names = "--force", description = "Replace OUT if it exists. A workspace with work in it is copied first.")
    boolean force;

    void check() {
        Location.checkOutput(path, outputs());
    }

    /** Returns a line that says what was written. */
    String save(Import contents, String origin) {
        Location.save(contents, path, outputs(), origin);
        return "Wrote " + path + ": " + summary(contents.cluster());
    }

    private Outputs outputs() {
        return ((BaseCommand) command.userObject()).outputs(force);
    }

    static String summary(Cluster cluster) {
        return Words.count(cluster.nodes().size(), "node") + ", "
                + Words.count(cluster.wiring().switches().size(), "switch") + ", "
                + Words.count(cluster.queues().size(), "queue");
    }
}
