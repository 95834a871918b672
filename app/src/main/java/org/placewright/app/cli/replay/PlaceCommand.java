package org.placewright.app.cli.replay;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.workload.Operation;
import org.placewright.model.node.NodeSet;
import org.placewright.model.replay.WholeNodeAllocations;
import org.placewright.model.settings.Placement;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "place",
        description = "Place whole-node jobs one after another, and time each decision.",
        footer = {"Example:", "  placewright place cube-16 ops.txt --placement sets"})
public final class PlaceCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "CLUSTER", description = CLUSTER_HELP)
    String reference;

    @Parameters(index = "1", paramLabel = "OPS", description = "A file of lines '+ JOB COUNT' and '- JOB'.")
    Path script;

    @Option(names = "--placement", paramLabel = "P", description = "compact, sets, isolated or first-fit.")
    @Nullable
    Placement placement;

    @Override
    public Integer call() {
        Cluster cluster = Location.of(reference).load();
        List<Operation> operations = Operation.readAll(script);
        WholeNodeAllocations allocations =
                new WholeNodeAllocations(cluster, Fabric.of(cluster), Optional.ofNullable(placement));
        for (Operation operation : operations) {
            if (operation.count() == 0) {
                allocations.release(operation.job());
                continue;
            }
            long start = System.nanoTime();
            int[] nodes = allocations.allocate(operation.job(), operation.count());
            double microseconds = (System.nanoTime() - start) / 1000.0;
            print(operation.job() + " "
                    + (nodes.length == 0 ? "-" : HostList.fold(cluster.nodes().names(NodeSet.of(nodes)))) + " "
                    + Words.decimal(microseconds, 1));
        }
        return ExitCode.DONE;
    }
}
