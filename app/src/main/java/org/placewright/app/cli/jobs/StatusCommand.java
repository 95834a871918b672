package org.placewright.app.cli.jobs;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.app.cli.common.NodeJson;
import org.placewright.app.cli.common.WorkspaceCommand;
import org.placewright.model.format.document.Doc;
import org.placewright.model.status.QueueStatus;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "status",
        description = "For each queue: its jobs, what is in use and free, and the largest job that could start now.",
        footer = {"Example:", "  placewright status site.db"})
public final class StatusCommand extends WorkspaceCommand {
    @Option(names = "--json", description = "Print one JSON value.")
    boolean json;

    @Override
    protected void run(Workspace workspace) {
        List<QueueStatus> queues = workspace.jobs().queues();
        if (json) {
            printJson(Doc.list(queues.stream()
                    .map(queue -> NodeJson.supplies(
                                    Doc.mapping()
                                            .put("queue", queue.name())
                                            .put("running", Doc.of(queue.running()))
                                            .put("waiting", Doc.of(queue.waiting()))
                                            .put("blocked", Doc.of(queue.blocked()))
                                            .put("idleNodes", Doc.of(queue.idleNodes())),
                                    queue::supply,
                                    queue::byType)
                            .put("largestOnOneSwitch", Doc.of(queue.largestOnOneSwitch()))
                            .put("largest", Doc.of(queue.largest())))));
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
