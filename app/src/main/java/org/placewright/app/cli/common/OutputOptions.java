package org.placewright.app.cli.common;

import java.nio.file.Path;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of a command that makes a cluster. */
public final class OutputOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "A cluster file (.yaml, .json) or a workspace (.db).")
    public Path path;

    @Option(names = "--force", description = "Replace OUT if it exists. A workspace with work in it is copied first.")
    boolean force;

    public void check() {
        Location.checkOutput(path, outputs());
    }

    /** Returns a line that says what was written. */
    public String save(Import contents, String origin) {
        Location.save(contents, path, outputs(), origin);
        return "Wrote " + path + ": " + summary(contents.cluster());
    }

    private Outputs outputs() {
        return ((BaseCommand) command.userObject()).outputs(force);
    }

    public static String summary(Cluster cluster) {
        return Words.count(cluster.nodes().size(), "node") + ", "
                + Words.count(cluster.wiring().switches().size(), "switch") + ", "
                + Words.count(cluster.queues().size(), "queue");
    }
}
