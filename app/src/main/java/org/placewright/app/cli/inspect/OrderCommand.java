package org.placewright.app.cli.inspect;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.FabricKind;
import org.placewright.model.placement.NodeOrder;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "order",
        description =
                "List the nodes so that consecutive ones are close, for a scheduler that takes them in list order.",
        footer = {"Example:", "  placewright order fat-tree --compare"})
public final class OrderCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "CLUSTER", description = CLUSTER_HELP)
    String reference;

    @Option(
            names = "--compare",
            description = "Instead, give the mean hops of a job on consecutive nodes under each order.")
    boolean compare;

    @Override
    public Integer call() {
        Cluster cluster = Location.of(reference).load();
        Fabric fabric = Fabric.of(cluster);
        int[] close = NodeOrder.byLocality(cluster, fabric);
        if (!compare) {
            IntStream.of(close).forEach(node -> print(cluster.nodes().get(node).name()));
            return ExitCode.DONE;
        }
        boolean cube = fabric.kind() == FabricKind.HYPERCUBE;
        List<int[]> orders = cube
                ? List.of(cluster.nodes().all().toArray(), NodeOrder.binary(cluster, fabric), close)
                : List.of(cluster.nodes().all().toArray(), close);
        print("Mean hops, by shortest paths, of a job on consecutive nodes:");
        printTable(Stream.concat(
                        Stream.of(
                                cube
                                        ? List.of("Nodes", "By name", "Binary", "Gray")
                                        : List.of("Nodes", "By name", "By the fabric")),
                        IntStream.iterate(2, size -> size <= close.length / 2, size -> size * 2)
                                .mapToObj(size -> Stream.concat(
                                                Stream.of(Words.number(size)),
                                                orders.stream()
                                                        .map(order -> NodeOrder.meanHops(fabric, order, size))
                                                        .map(hops -> hops.isPresent()
                                                                ? Words.decimal(hops.getAsDouble(), 3)
                                                                : "-"))
                                        .toList()))
                .toList());
        return ExitCode.DONE;
    }
}
