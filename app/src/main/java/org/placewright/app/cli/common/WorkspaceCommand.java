package org.placewright.app.cli.common;

import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Parameters;

/** A command that works on an open workspace. */
public abstract class WorkspaceCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "WORKSPACE", description = WORKSPACE_HELP)
    protected String reference;

    protected abstract void run(Workspace workspace);

    @Override
    public Integer call() {
        try (Workspace workspace = openWorkspace(reference)) {
            run(workspace);
        }
        return ExitCode.DONE;
    }
}
