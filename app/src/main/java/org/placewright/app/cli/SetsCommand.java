package org.placewright.app.cli;

import java.util.List;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Words;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.format.document.Doc;
import org.placewright.model.workspace.Location;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "sets",
        description = "List or delete placement sets.",
        customSynopsis = {"placewright sets CLUSTER list [--json]", "       placewright sets CLUSTER delete SET"})
final class SetsCommand extends ReportCommand {
    @Parameters(index = "1..2", arity = "1..2", paramLabel = "ACTION", hidden = true)
    List<String> action;

    @Override
    public Integer call() {
        if (action.size() == 2 && action.get(0).equals("delete")) {
            Edit delete = SetEdits.delete(action.get(1));
            Location.of(reference).edit(delete, this::warn);
            print(delete.description());
            return Cli.DONE;
        }
        if (!action.equals(List.of("list"))) {
            throw new CommandLine.ParameterException(
                    spec.commandLine(),
                    "expected 'list' or 'delete SET', not " + Words.quote(String.join(" ", action)));
        }
        Cluster cluster = load();
        if (json) {
            printJson(Doc.list(cluster.sets().stream()
                    .map(set -> Doc.mapping()
                            .put("name", set.name())
                            .put("nodes", Doc.texts(cluster.nodes().names(cluster.members(set)))))));
        } else {
            cluster.sets()
                    .forEach(set -> print(
                            set.name() + " " + HostList.fold(cluster.nodes().names(cluster.members(set)))));
        }
        return Cli.DONE;
    }
}
