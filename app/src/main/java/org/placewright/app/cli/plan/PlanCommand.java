package org.placewright.app.cli.plan;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.SiteOptions;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.format.plan.Known;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.plan.Plan;
import org.placewright.model.site.plan.Planner;
import org.placewright.model.site.plan.SiteFolder;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.SiteChanges;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "plan",
        description =
                "Show the least change to the scheduler's own files that makes them mean the design. It changes nothing.",
        footer = {
            "The exit is 1 if there is a change. The scheduler is asked which jobs it touches if you give --from or --ssh,",
            "or if the workspace was captured from it.",
            "",
            "Examples:",
            "  placewright plan site.db --config /etc/slurm --ssh head",
            "  placewright plan site.yaml --config roles/slurm/files -o change.patch"
        })
public final class PlanCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "CLUSTER", description = CLUSTER_HELP)
    private String reference;

    @Option(
            names = "--config",
            required = true,
            paramLabel = "DIR",
            description = "The folder of slurm.conf or sched_config, on this machine unless you give --ssh.")
    private String config;

    @Option(names = "--from", paramLabel = "SCHEDULER", description = "slurm, pbs, torque or htcondor.")
    private @Nullable Scheduler scheduler;

    @Mixin
    private SiteOptions site;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the diff here, for patch -p1 in DIR.")
    private @Nullable Path out;

    @Option(names = "--force", description = FORCE_HELP)
    private boolean force;

    @Override
    public Integer call() {
        Location location = Location.of(reference);
        Cluster design = location.design();
        Known known = Known.NOTHING;
        Origin origin = Origin.of(design);
        if (location.workspace()
                .filter(path -> location instanceof Location.OfWorkspace || Files.isWritable(path))
                .isPresent()) {
            try (Workspace workspace = Workspace.open(location.workspace().orElseThrow())) {
                known = SiteChanges.known(workspace);
                origin = workspace.origin();
            }
        }
        Plan plan = planner(design, origin, known).towards(design, known, Planner.Options.NONE);
        writePatch(plan.diff());
        if (plan.isEmpty()) {
            Stream.concat(plan.effects().stream(), plan.notes().stream()).forEach(this::note);
            plan.obstacles().forEach(this::warn);
            tell("The site's configuration means the design already, so there is no change.");
            return ExitCode.DONE;
        }
        PlanText.of(plan, out == null).forEach(this::print);
        if (out != null && !plan.change().files().isEmpty()) {
            tell("Wrote " + out);
        }
        if (out == null && !isUtf8(plan.diff())) {
            warn("the files are not UTF-8, so patch needs the diff as -o writes it");
        }
        return ExitCode.NO;
    }

    private Planner planner(Cluster design, Origin origin, Known known) {
        Origin.Named named = site.named(scheduler);
        Connection ofFiles = named.host().isEmpty()
                ? Connection.of(Scheduler.SLURM, "", "", "")
                : origin.toRead(site.named(
                        origin.connection().map(Connection::scheduler).orElse(Scheduler.SLURM)));
        SiteFolder folder = new SiteFolder(site.shell(ofFiles), config);
        Scheduler chosen =
                named.scheduler().orElseGet(() -> Planner.schedulerOf(folder, design, known, origin.connection()));
        Connection connection = origin.toRead(site.named(chosen));
        boolean isAsked = scheduler != null
                || !named.host().isEmpty()
                || origin.connection()
                        .filter(stored -> stored.scheduler() == chosen)
                        .isPresent();
        try {
            return new Planner(
                    connection,
                    folder,
                    isAsked
                            ? Optional.of(SiteChanges.running(site.shell(connection), origin, design))
                            : Optional.empty());
        } catch (Refusal unread) {
            warn("the scheduler was not read: " + unread.reason());
            return new Planner(connection, folder, Optional.empty());
        }
    }

    /** With no change, an earlier patch is emptied, so that nobody takes it for today's. */
    private void writePatch(String bytes) {
        if (out == null || (bytes.isEmpty() && !Files.exists(out))) {
            return;
        }
        Outputs outputs = outputs(force, reference);
        if (isUtf8(bytes)) {
            outputs.write(List.of(
                    Map.entry(out, new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8))));
        } else {
            outputs.create(out, bytes.getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    private static boolean isUtf8(String bytes) {
        return FileEdit.bytesOf(new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8))
                .equals(bytes);
    }
}
