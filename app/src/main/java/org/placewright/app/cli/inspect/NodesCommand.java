package org.placewright.app.cli.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.NodeJson;
import org.placewright.model.cluster.Selector;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.selection.Selection;
import org.placewright.model.status.Availability;
import org.placewright.model.status.Supply;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "nodes",
        description = "List nodes, as a folded host list, or with what is in use on each.",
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

    @Option(names = "--long", description = "A row for each node, with its state and what is in use and free.")
    boolean table;

    @Option(names = "--json", description = "The same, as one JSON value.")
    boolean json;

    @Override
    public Integer call() {
        return Location.of(reference).read((cluster, state) -> {
            NodeTable nodes = cluster.nodes();
            Availability availability = Availability.of(nodes, state);
            NodeSet chosen =
                    availability.usage().inform(Selector.strict(cluster)).select(where);
            if (json) {
                printJson(Doc.list(chosen.stream().mapToObj(node -> toJson(nodes.get(node), node, availability))));
            } else if (table) {
                printTable(Stream.concat(
                                Stream.of(headings()),
                                chosen.stream().mapToObj(node -> row(nodes.get(node), node, availability)))
                        .toList());
            } else {
                List<String> names = nodes.names(chosen);
                (expand || names.isEmpty() ? names : List.of(HostList.fold(names))).forEach(this::print);
            }
            return ExitCode.DONE;
        });
    }

    private static Doc toJson(Node node, int index, Availability availability) {
        NodeSet alone = NodeSet.of(index);
        Doc.Fields fields = NodeJson.condition(
                        Doc.mapping().put("name", node.name()),
                        node.spec().condition(),
                        availability.usage().isDraining(node.health(), index))
                .put("reserved", Doc.of(availability.setAside().contains(index)));
        return NodeJson.supplies(
                fields, kind -> availability.of(kind, alone), kind -> availability.byType(kind, alone));
    }

    private static List<String> headings() {
        return Stream.of(
                        Stream.of("Node"),
                        ResourceKind.DECLARED.stream()
                                .flatMap(kind -> Stream.of("Used " + kind.label(), "Free " + kind.label())),
                        Stream.of("State"))
                .flatMap(cells -> cells)
                .toList();
    }

    private static List<String> row(Node node, int index, Availability availability) {
        NodeSet alone = NodeSet.of(index);
        List<String> cells = new ArrayList<>(List.of(node.name()));
        for (ResourceKind kind : ResourceKind.DECLARED) {
            Supply supply = availability.of(kind, alone);
            cells.add(kind.figure(supply.used()));
            cells.add(kind.figure(supply.free())
                    + (kind.hasTypes() ? Supply.freeTypes(availability.byType(kind, alone)) : ""));
        }
        cells.add(node.spec().condition().describe(availability.usage().isDraining(node.health(), index))
                + (availability.setAside().contains(index) ? ", reserved" : ""));
        return cells;
    }
}
