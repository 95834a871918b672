package org.placewright.app.cli.exchange;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.OutputOptions;
import org.placewright.app.cli.common.UpdateReport;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.Import;
import org.placewright.model.format.merge.ImportHistory;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Read a cluster from its scheduler's and fabric's files, merged by node name.",
        customSynopsis = "placewright import FILE... (-o OUT [--force] | --into CLUSTER) [--dry-run]",
        footer = {
            "Examples:",
            "  placewright import slurm.conf topology.conf gres.conf -o site.yaml",
            "  placewright import pbsnodes.txt qmgr.txt --into site.db --dry-run",
            "  placewright import fat-tree -o trial.db"
        })
public final class ImportCommand extends BaseCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "A scheduler's configuration or output, a fabric scan, CSV, RacksDB, a folder of them, or a cluster.")
    List<String> files;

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
            paramLabel = "CLUSTER",
            description = "Merge the files into this cluster instead, and keep your edits.")
    @Nullable
    String into;

    @Option(
            names = "--infrastructure",
            paramLabel = "NAME",
            description = "Of a RacksDB with several, the one to read.")
    String infrastructure = "";

    @Option(names = "--dry-run", description = "Show what was recognised and what would change, and change nothing.")
    boolean dryRun;

    @Override
    public Integer call() {
        if ((out != null && into != null) || (out == null && into == null && !dryRun)) {
            throw new CommandLine.ParameterException(spec.commandLine(), "give either -o OUT or --into CLUSTER");
        }
        Imports imports = new Imports(files, List.of(), infrastructure);
        if (into != null) {
            update(Location.of(into), imports);
        } else if (out == null || dryRun) {
            print("Would write " + OutputOptions.summary(report(imports.read()).cluster()));
        } else {
            Location.checkOutput(out, UpdateReport.recommendedBy(outputs(force)));
            Import read = report(imports.read());
            Location.save(read, out, outputs(force), imports.origin());
            print("Wrote " + out + ": " + OutputOptions.summary(read.cluster()));
        }
        return ExitCode.DONE;
    }

    private void update(Location location, Imports imports) {
        UpdateReport update = new UpdateReport(this, dryRun);
        Optional<Path> stored = location.workspace();
        if (stored.isEmpty()) {
            update.ofFile(location, imports.origin(), before -> imports.readInto(before, ImportHistory.NONE));
            return;
        }
        try (Workspace workspace = Workspace.open(stored.get())) {
            Cluster before = workspace.cluster();
            update.report(
                    before, dryRun ? imports.readInto(before, workspace.imported()) : workspace.importAgain(imports));
        }
    }

    private Import report(Import read) {
        UpdateReport.remark(this, read, dryRun);
        return read;
    }
}
