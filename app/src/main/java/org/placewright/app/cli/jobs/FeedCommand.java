package org.placewright.app.cli.jobs;

import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.LogOptions;
import org.placewright.app.cli.common.WorkloadOptions;
import org.placewright.app.cli.common.WorkspaceCommand;
import org.placewright.model.replay.Trace;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "feed",
        description =
                "Let a workload's jobs arrive as the engine's clock moves. It replaces any that were still to come.",
        footer = {"Example:", "  placewright feed site.db --jobs 500 && placewright advance site.db 1d"})
public final class FeedCommand extends WorkspaceCommand {
    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TRACE",
            description = TRACE_HELP + " Without one, jobs are generated.")
    @Nullable
    String workload;

    @Mixin
    LogOptions log;

    @Option(names = "--stop", description = "Let no more jobs arrive.")
    boolean stop;

    @Mixin
    WorkloadOptions generated;

    @Override
    protected void run(Workspace workspace) {
        Trace trace = stop ? Trace.none() : workload == null ? generated.on(workspace.cluster()) : log.read(workload);
        trace.skips().messages().forEach(this::note);
        print(Words.count(workspace.jobs().feed(trace), "job") + " to arrive, over "
                + Durations.rough((double) (trace.lastSubmission() - trace.firstSubmission())) + ".");
    }
}
