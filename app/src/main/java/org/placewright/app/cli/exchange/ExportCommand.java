package org.placewright.app.cli.exchange;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.ExportOptions;
import org.placewright.model.format.Target;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.FileChange;
import org.placewright.model.format.markdown.JobSyntax;
import org.placewright.model.format.slurm.TopologyKind;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write a scheduler's configuration, tables, or a picture.",
        footer = {
            "Examples:",
            "  placewright export site.yaml --to slurm -o /etc/slurm --dry-run",
            "  placewright export site.yaml --to slurm --slurm-version 25.05 -o out",
            "  placewright export site.db --to pbs --changes -o out"
        })
public final class ExportCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "CLUSTER", description = CLUSTER_HELP)
    String reference;

    @Option(
            names = "--to",
            required = true,
            paramLabel = "TARGET",
            description = "slurm, pbs, torque, htcondor, csv, cables, racksdb, guide, markdown, dot or svg.")
    Target target;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder to write to. The files of an earlier export are replaced.")
    Path folder;

    @Option(names = "--force", description = FORCE_HELP)
    boolean force;

    @Option(names = "--dry-run", description = "Show how the files in DIR would change, and write nothing.")
    boolean dryRun;

    @Option(
            names = "--topology",
            paramLabel = "tree|sets|block",
            description =
                    "Slurm: the fabric as a tree, the placement sets as one, or blocks (default: as the cluster has it).")
    @Nullable
    TopologyKind topology;

    @Option(
            names = "--slurm-version",
            paramLabel = "VERSION",
            description = "Slurm: as 23.11. From 25.05 on, topology.yaml is written.")
    @Nullable
    SlurmVersion slurmVersion;

    @Option(
            names = "--scheduler",
            paramLabel = "SCHEDULER",
            description = "The guide: slurm, pbs, torque or htcondor (default: the one that the cluster came from).")
    private @Nullable JobSyntax scheduler;

    @Option(names = "--changes", description = "PBS: only what has changed since the workspace's last import from PBS.")
    boolean changes;

    @Option(
            names = "--since",
            paramLabel = "FILE",
            description = "PBS: only what differs from this cluster or these saved files. May be repeated.")
    List<String> since = new ArrayList<>();

    @Override
    public Integer call() {
        Export export = target.export(
                Location.of(reference).design(),
                new ExportOptions(
                        Optional.ofNullable(slurmVersion),
                        Optional.ofNullable(topology),
                        known(),
                        Optional.ofNullable(scheduler)));
        if (dryRun) {
            for (FileChange change : FileChange.of(export, folder)) {
                print(folder.resolve(change.name()) + ": " + Words.of(change.kind()));
                (change.kind() == FileChange.Kind.NEW
                                ? export.signed(change.name())
                                        .lines()
                                        .map(line -> "+" + line)
                                        .toList()
                                : change.diff())
                        .forEach(this::print);
            }
            if (!force) {
                FileChange.objections(export, folder).forEach(cause -> warn(cause + ", so the export needs --force"));
            }
        } else {
            export.writeTo(
                            folder,
                            outputs(
                                    force,
                                    Stream.concat(Stream.of(reference), since.stream())
                                            .toArray(String[]::new)))
                    .forEach(file -> print(file.toString()));
        }
        export.notes().forEach(this::note);
        FileChange.leftovers(export, folder).ifPresent(this::warn);
        return ExitCode.DONE;
    }

    private Optional<Cluster> known() {
        if (!since.isEmpty()) {
            return Optional.of(Imports.of(since).read().cluster());
        }
        if (!changes) {
            return Optional.empty();
        }
        if (Location.of(reference).workspace().isEmpty()) {
            throw new Refusal(
                    "only a workspace remembers its imports; give the server's saved state with --since FILE");
        }
        try (Workspace workspace = openWorkspace(reference)) {
            return Optional.of(workspace.lastFromPbs());
        }
    }
}
