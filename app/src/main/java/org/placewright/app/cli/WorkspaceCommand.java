package org.placewright.app.cli;

import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Parameters;

/** A command that works on an open workspace. */
abstract class WorkspaceCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "WORKSPACE", description = WORKSPACE_HELP)
    String reference;

    abstract void run(Workspace workspace);

    @Override
    public Integer call() {
        try (Workspace workspace = openWorkspace(reference)) {
            run(workspace);
        }
        return Cli.DONE;
    }
}
