package org.placewright.app.cli.common;

import org.placewright.model.cluster.Cluster;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reports on one cluster, for people or as JSON. */
public abstract class ReportCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "CLUSTER", description = CLUSTER_HELP)
    public String reference;

    @Option(names = "--json", description = "Print one JSON value.")
    public boolean json;

    protected Cluster load() {
        return Location.of(reference).load();
    }
}
