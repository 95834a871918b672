package org.placewright.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Words;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "capture",
        description = "Read a running cluster. A workspace also gets its jobs.",
        footer = {
            "Examples:",
            "  placewright capture --from slurm --ssh login1 -o site.db",
            "  placewright capture pbsnodes.txt qstat-f.txt -o site.db"
        })
final class CaptureCommand extends BaseCommand {
    @Parameters(paramLabel = "FILE", description = "Saved output to read instead, of the nodes and of the jobs.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--from", paramLabel = "SCHEDULER", description = "slurm, pbs, torque or htcondor.")
    @Nullable
    Scheduler scheduler;

    @Mixin
    SiteOptions site;

    @Mixin
    Output output;

    @Override
    public Integer call() {
        output.check();
        Optional<Shell> shell =
                Optional.ofNullable(scheduler).filter(any -> files.isEmpty()).map(site::shell);
        if (shell.isEmpty() && files.isEmpty()) {
            throw new CommandLine.ParameterException(
                    spec.commandLine(), "give --from SCHEDULER, or files of saved output");
        }
        Reading reading = shell.map(Reading::take).orElseGet(() -> Reading.saved(files));
        if (reading.cluster().nodes().size() == 0) {
            throw new Refusal(
                    "these files list no nodes; add the output of scontrol show nodes, pbsnodes or condor_status -long");
        }
        reading.imported().warnings().forEach(this::warn);
        reading.imported().notes().forEach(this::note);
        Location.save(
                reading.imported(),
                output.path,
                outputs(output.force),
                shell.map(used -> "Capture " + used.connection().label()).orElse("Capture saved output"));
        String jobs = "";
        if (Location.isWorkspace(output.path)) {
            try (Workspace workspace = Workspace.open(output.path)) {
                jobs = ", " + Words.count(workspace.jobs().adopt(reading), "job");
                shell.ifPresent(used -> workspace.site().remember(used.connection(), reading));
            }
        }
        print("Wrote " + output.path + ": " + Output.summary(reading.cluster()) + jobs);
        return Cli.DONE;
    }
}
