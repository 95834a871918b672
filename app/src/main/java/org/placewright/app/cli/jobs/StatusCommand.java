package org.placewright.app.cli.jobs;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.app.cli.common.WorkspaceCommand;
import org.placewright.model.format.document.Doc;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.status.QueueStatus;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "status",
        description = "For each queue: its jobs, what is free, and the largest job that could start now.",
        footer = {"Example:", "  placewright status site.db"})
public final class StatusCommand extends WorkspaceCommand {
    @Option(names = "--json", description = "Print one JSON value.")
    boolean json;

    @Override
    protected void run(Workspace workspace) {
        List<QueueStatus> queues = workspace.jobs().queues();
        if (json) {
            printJson(Doc.list(queues.stream()
                    .map(queue -> Doc.mapping()
                            .put("queue", queue.name())
                            .put("running", queue.running())
                            .put("waiting", queue.waiting())
                            .put("blocked", queue.blocked())
                            .put("idleNodes", queue.idleNodes())
                            .putEach(
                                    ResourceKind.DECLARED,
                                    kind -> "free" + Words.capitalised(kind.numberKey()),
                                    queue.free()::amount)
                            .put("largestOnOneSwitch", queue.largestOnOneSwitch())
                            .put("largest", queue.largest()))));
        } else {
            printTable(rows(queues));
        }
    }

    public static List<List<String>> rows(List<QueueStatus> queues) {
        Map<String, Function<QueueStatus, String>> columns = QueueStatus.columns();
        return Stream.concat(
                        Stream.of(List.copyOf(columns.keySet())),
                        queues.stream()
                                .map(queue -> columns.values().stream()
                                        .map(cell -> cell.apply(queue))
                                        .toList()))
                .toList();
    }
}
