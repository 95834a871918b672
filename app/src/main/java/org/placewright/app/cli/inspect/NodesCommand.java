package org.placewright.app.cli.inspect;

import java.util.List;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Selector;
import org.placewright.model.node.NodeSet;
import org.placewright.model.selection.Selection;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "nodes",
        description = "List nodes, as a folded host list.",
        footer = {"Example:", "  placewright nodes tagged-lab --where 'ecc & kf & !state:down'"})
public final class NodesCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "CLUSTER", description = CLUSTER_HELP)
    String reference;

    @Option(
            names = "--where",
            paramLabel = "SELECTION",
            description = "Host lists, tags, queue:Q, switch:S, state:S and comparisons, with ! & | and ( ).")
    Selection where = new Selection.All();

    @Option(names = "--expand", description = "One name a line.")
    boolean expand;

    @Override
    public Integer call() {
        Location location = Location.of(reference);
        if (location instanceof Location.OfWorkspace stored) {
            try (Workspace workspace = Workspace.open(stored.path())) {
                list(
                        workspace.cluster(),
                        NodeUsage.of(
                                        workspace.cluster().nodes(),
                                        workspace.jobs().state())
                                .busy());
            }
        } else {
            list(location.load(), NodeSet.EMPTY);
        }
        return ExitCode.DONE;
    }

    private void list(Cluster cluster, NodeSet busy) {
        List<String> names =
                cluster.nodes().names(Selector.strict(cluster).withBusy(busy).select(where));
        (expand || names.isEmpty() ? names : List.of(HostList.fold(names))).forEach(this::print);
    }
}
