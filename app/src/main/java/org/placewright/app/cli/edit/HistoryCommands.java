package org.placewright.app.cli.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.app.cli.common.WorkspaceCommand;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands on a workspace's history. */
public final class HistoryCommands {
    private HistoryCommands() {}

    @Command(
            name = "undo",
            description = "Take back the last edit of a workspace.",
            footer = {"Example:", "  placewright undo site.db"})
    public static final class Undo extends WorkspaceCommand {
        @Override
        protected void run(Workspace workspace) {

            print("Undid: " + workspace.undo());
        }
    }

    @Command(
            name = "redo",
            description = "Make the last undone edit again.",
            footer = {"Example:", "  placewright redo site.db"})
    public static final class Redo extends WorkspaceCommand {
        @Override
        protected void run(Workspace workspace) {

            print("Redid: " + workspace.redo());
        }
    }

    @Command(
            name = "history",
            description = "Show who changed what and when, or what one revision changed.",
            footer = {"Examples:", "  placewright history site.db", "  placewright history site.db 3 7"})
    public static final class History extends WorkspaceCommand {
        @Parameters(
                index = "1..2",
                arity = "0..2",
                paramLabel = "[REVISION [REVISION]]",
                hideParamSyntax = true,
                description = "One: what it changed. Two: how the second differs from the first.")
        List<Long> revisions = new ArrayList<>();

        @Override
        protected void run(Workspace workspace) {
            if (revisions.isEmpty()) {
                printTable(Stream.concat(
                                Stream.of(List.of("REVISION", "WHEN", "WHO", "WHAT")),
                                workspace.history().stream()
                                        .map(revision -> List.of(
                                                Long.toString(revision.id()),
                                                revision.localTime(),
                                                revision.author(),
                                                revision.description())))
                        .toList());
            } else {
                long last = revisions.get(revisions.size() - 1);
                Cluster after = workspace.clusterAt(last);
                Cluster before = revisions.size() == 2
                        ? workspace.clusterAt(revisions.get(0))
                        : last == 1 ? Cluster.empty(after.name()) : workspace.clusterAt(last - 1);
                Differences.between(before, after).forEach(difference -> print(difference.toString()));
            }
        }
    }

    @Command(
            name = "restore",
            description = "Return the cluster to an earlier revision, as a new edit.",
            footer = {"Example:", "  placewright restore site.db 3"})
    public static final class Restore extends WorkspaceCommand {
        @Parameters(index = "1", paramLabel = "REVISION")
        long revision;

        @Override
        protected void run(Workspace workspace) {

            print(workspace.restore(revision) ? "Restored revision " + revision : "Nothing to change.");
        }
    }
}
