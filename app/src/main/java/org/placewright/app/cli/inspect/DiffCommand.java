package org.placewright.app.cli.inspect;

import java.util.List;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.ReportCommand;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.format.document.Doc;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Imports;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Compare two clusters' nodes, cabling, tags, queues and sets. Exits 1 if they differ.",
        footer = {
            "Either side may also be a file or folder that import reads. Example:",
            "  placewright diff topology.conf ibnetdiscover.txt --fabric"
        })
public final class DiffCommand extends ReportCommand {
    @Parameters(index = "1", paramLabel = "CLUSTER", description = "The one to compare it with.")
    String other;

    @Option(names = "--fabric", description = "Compare only switches and links.")
    boolean fabricOnly;

    @Override
    public Integer call() {
        List<Difference> differences = Differences.semantic(
                        Imports.clusterAt(reference, this::warn).design(),
                        Imports.clusterAt(other, this::warn).design())
                .stream()
                .filter(difference -> !fabricOnly || difference.area().isFabric())
                .toList();
        if (json) {
            printJson(Doc.list(differences.stream()
                    .map(difference -> Doc.mapping()
                            .put("kind", Words.of(difference.area()))
                            .put("change", Words.of(difference.change()))
                            .put("name", difference.name())
                            .put("message", difference.message())
                            .put("nodes", Doc.texts(difference.nodes())))));
        } else {
            differences.forEach(difference -> print(difference.toString()));
        }
        return differences.isEmpty() ? ExitCode.DONE : ExitCode.NO;
    }
}
