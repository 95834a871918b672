package org.placewright.app.cli.inspect;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.scan.ForwardingTables;
import org.placewright.model.format.terminal.SavedOutput;
import org.placewright.model.routing.Routing;
import org.placewright.model.routing.RoutingModel;
import org.placewright.model.text.Refusal;
import picocli.CommandLine.Option;

/** Which routes a command follows. */
final class RoutingOptions {
    @Option(
            names = "--routing",
            paramLabel = "MODEL",
            description = "dimension-order, min-hop or fat-tree (default: the usual one for the fabric).")
    @Nullable
    RoutingModel model;

    @Option(names = "--tables", paramLabel = "FILE", description = "The site's real routes, from dump_fts.")
    @Nullable
    Path tables;

    Routing on(Cluster cluster, Fabric fabric) {
        if (tables != null && model != null) {
            throw new Refusal("give --routing or --tables, not both");
        }
        if (tables != null) {
            return new ForwardingTables(SavedOutput.withoutPrompts(tables), cluster);
        }
        return model != null ? model : RoutingModel.defaultFor(fabric);
    }
}
