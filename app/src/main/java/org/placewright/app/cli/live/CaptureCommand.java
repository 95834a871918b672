package org.placewright.app.cli.live;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.OutputOptions;
import org.placewright.app.cli.common.SiteOptions;
import org.placewright.app.cli.common.UpdateReport;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.Importer;
import org.placewright.model.format.merge.ImportHistory;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.Scheduler;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Capture;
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
        customSynopsis =
                "placewright capture [--from SCHEDULER [--ssh HOST] | FILE...] (-o OUT [--force] | --into WORKSPACE [--dry-run])",
        footer = {
            "Examples:",
            "  placewright capture --from slurm --ssh login1 -o site.db",
            "  placewright capture --into site.db",
            "  placewright capture pbsnodes.txt qstat-f.txt -o site.db"
        })
public final class CaptureCommand extends BaseCommand {
    @Parameters(paramLabel = "FILE", description = "Saved output to read instead, of the nodes and of the jobs.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--from", paramLabel = "SCHEDULER", description = "slurm, pbs, torque or htcondor.")
    @Nullable
    Scheduler scheduler;

    @Mixin
    SiteOptions site;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "A new cluster file (.yaml, .json) or workspace (.db).")
    @Nullable
    Path out;

    @Option(names = "--force", description = "Replace OUT if it exists. A workspace with work in it is copied first.")
    boolean force;

    @Option(
            names = "--into",
            paramLabel = "WORKSPACE",
            description = "Read this workspace's cluster again instead, and keep your work.")
    @Nullable
    String into;

    @Option(names = "--dry-run", description = "With --into, show what would change, and change nothing.")
    boolean dryRun;

    @Override
    public Integer call() {
        if (into != null && out == null) {
            update(Location.of(into));
        } else if (out != null && into == null && !dryRun) {
            create(out);
        } else {
            throw new CommandLine.ParameterException(
                    spec.commandLine(), "give either -o OUT, or --into WORKSPACE with or without --dry-run");
        }
        return ExitCode.DONE;
    }

    private void create(Path path) {
        Location.checkOutput(path, UpdateReport.recommendedBy(outputs(force)));
        Capture capture = read(new Origin(Optional.empty(), List.of(), Optional.empty(), Map.of()));
        Reading reading = capture.reading();
        if (reading.cluster().nodes().size() == 0) {
            throw new Refusal(
                    "these files list no nodes; add the output of scontrol show nodes, pbsnodes or condor_status -long");
        }
        Import read = Importer.checked(reading.imported());
        UpdateReport.remark(this, read, false);
        Location.save(read, path, outputs(force), capture.origin());
        String jobs = "";
        if (Location.isWorkspace(path)) {
            try (Workspace workspace = Workspace.open(path)) {
                jobs = ", " + Words.count(workspace.jobs().mergeRealJobs(reading), "job");
                capture.connection().ifPresent(used -> workspace.site().remember(used, reading));
            }
        }
        print("Wrote " + path + ": " + OutputOptions.summary(reading.cluster()) + jobs);
    }

    private void update(Location location) {
        UpdateReport update = new UpdateReport(this, dryRun);
        Optional<Path> stored = location.workspace();
        if (stored.isEmpty()) {
            Capture capture = read(Origin.of(location.load()));
            update.ofFile(
                    location,
                    capture.origin(),
                    before -> capture.readInto(before, ImportHistory.NONE, Origin.of(before)));
            return;
        }
        try (Workspace workspace = Workspace.open(stored.get())) {
            Origin origin = workspace.origin();
            Capture capture = read(origin);
            workspace.refresh();
            Cluster before = workspace.cluster();
            update.report(
                    before,
                    dryRun ? capture.readInto(before, workspace.imported(), origin) : workspace.captureAgain(capture));
            if (capture.reading().output().listsJobs()) {
                print("The cluster lists "
                        + Words.count(capture.reading().jobs().size(), "job") + ".");
            }
        }
    }

    private Capture read(Origin origin) {
        if (!files.isEmpty()) {
            return new Capture(Reading.saved(files), Optional.empty());
        }
        if (scheduler == null && origin.connection().isEmpty()) {
            throw new CommandLine.ParameterException(
                    spec.commandLine(), "give --from SCHEDULER, or files of saved output");
        }
        Connection connection = origin.toChange(site.named(scheduler));
        return new Capture(Reading.take(site.shell(connection), RuleQueries.all()), Optional.of(connection));
    }
}
