package org.placewright.app.cli.inspect;

import java.util.List;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.ReportCommand;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.document.Doc;
import org.placewright.model.routing.Routes;
import org.placewright.model.routing.Routing;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "route",
        description = "List the switches on the way from one node to another.",
        footer = {"Example:", "  placewright route cube-16 n101 n602"})
public final class RouteCommand extends ReportCommand {
    @Parameters(index = "1", paramLabel = "FROM")
    String from;

    @Parameters(index = "2", paramLabel = "TO")
    String to;

    @Mixin
    RoutingOptions options;

    @Override
    public Integer call() {
        Cluster cluster = load();
        Fabric fabric = Fabric.of(cluster);
        Routing routing = options.on(cluster, fabric);
        List<String> switches = new Routes(fabric, routing).between(indexOf(cluster, from), indexOf(cluster, to));
        if (json) {
            printJson(Doc.mapping().put("routing", routing.label()).put("switches", Doc.texts(switches)));
        } else {
            print(String.join(" > ", switches) + "  (" + Words.count(switches.size() - 1, "hop") + ", by "
                    + routing.label() + ")");
        }
        return ExitCode.DONE;
    }

    private static int indexOf(Cluster cluster, String node) {
        if (!cluster.nodes().has(node)) {
            throw Names.unknown("node", node, cluster.nodes().names());
        }
        return cluster.nodes().indexOf(node);
    }
}
