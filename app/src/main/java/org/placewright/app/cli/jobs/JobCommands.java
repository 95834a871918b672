package org.placewright.app.cli.jobs;

import org.placewright.app.cli.common.WorkspaceCommand;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.JobAction;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands on the embedded engine's jobs and clock. */
public final class JobCommands {
    private JobCommands() {}

    abstract static class OnJob extends WorkspaceCommand {
        @Parameters(
                index = "1",
                paramLabel = "ID",
                description = "A job, a whole array by its first job's id, or one of its jobs as ID_INDEX.")
        String id;

        @Override
        protected void run(Workspace workspace) {
            print(workspace.jobs().act(Words.constant(JobAction.class, spec.name()), id));
        }
    }

    @Command(
            name = "cancel",
            description = "End a waiting or running job.",
            footer = {"Example:", "  placewright cancel site.db 42"})
    public static final class Cancel extends OnJob {}

    @Command(
            name = "hold",
            description = "Keep a queued job from starting.",
            footer = {"Example:", "  placewright hold site.db 42"})
    public static final class Hold extends OnJob {}

    @Command(
            name = "release",
            description = "Let a held job start.",
            footer = {"Example:", "  placewright release site.db 42"})
    public static final class Release extends OnJob {}

    @Command(
            name = "advance",
            description = "Move the engine's clock.",
            footer = {"Example:", "  placewright advance site.db 2h"})
    public static final class Advance extends WorkspaceCommand {
        @Parameters(index = "1", paramLabel = "DURATION", description = "As 90s, 2h or 1d.")
        String duration;

        @Override
        protected void run(Workspace workspace) {
            print("The clock is at "
                    + workspace
                            .timeBase()
                            .format(workspace.jobs().advance(Durations.parse(duration), progress("Advancing"))));
        }
    }
}
