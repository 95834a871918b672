package org.placewright.app.cli.live;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.SiteOptions;
import org.placewright.app.cli.jobs.StatusCommand;
import org.placewright.model.check.Difference;
import org.placewright.model.cluster.Selector;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.selection.Selection;
import org.placewright.model.site.ChangeResult;
import org.placewright.model.site.Connection;
import org.placewright.model.site.JobMove;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.site.SiteCommand;
import org.placewright.model.site.SiteCommands;
import org.placewright.model.status.QueueStatus;
import org.placewright.model.text.Dates;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Design;
import org.placewright.model.workspace.LiveView;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.RealSite;
import org.placewright.model.workspace.Snapshot;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "live",
        description = "Look at the real cluster beside its design, or change it.",
        customSynopsis = {
            "placewright live CLUSTER status [--from SCHEDULER] [--ssh HOST]",
            "       placewright live WORKSPACE drain|resume SELECTION [--reason TEXT] [--yes]",
            "       placewright live WORKSPACE cancel|hold|release|requeue ID [--yes]",
            "       placewright live WORKSPACE reserve SELECTION --for TIME [--in TIME] [--name NAME] [--yes]",
            "       placewright live WORKSPACE unreserve NAME [--yes]",
            "       placewright live WORKSPACE tags [--yes]",
            "       placewright live WORKSPACE connect --from SCHEDULER [--ssh HOST]",
            "       placewright live WORKSPACE log"
        },
        footer = {
            "A change goes to the cluster that the workspace was captured from or connected to; one that has none",
            "needs --from. Without --yes, a change is shown and not made.",
            "",
            "Examples:",
            "  placewright live site.db status --from slurm --ssh login1",
            "  placewright live site.db drain cn017 --reason 'bad DIMM'"
        })
public final class LiveCommand extends BaseCommand {
    enum Action {
        STATUS,
        DRAIN,
        RESUME,
        CANCEL,
        HOLD,
        RELEASE,
        REQUEUE,
        RESERVE,
        UNRESERVE,
        TAGS,
        CONNECT,
        LOG
    }

    @Parameters(
            index = "0",
            paramLabel = "CLUSTER",
            description = "The design. A change needs a workspace, to be logged in.")
    String reference;

    @Parameters(index = "1", paramLabel = "ACTION", description = "One of those above.")
    String action;

    @Parameters(index = "2", arity = "0..1", hidden = true)
    String operand = "";

    @Option(names = "--from", paramLabel = "SCHEDULER", description = "slurm, pbs, torque or htcondor.")
    @Nullable
    Scheduler scheduler;

    @Option(
            names = "--reason",
            paramLabel = "TEXT",
            description = "Why to drain. A resume takes only the nodes that are out of use for it.")
    String reason = "";

    @Option(names = "--name", paramLabel = "NAME", description = "Of the maintenance window (default: maintenance).")
    private String name = "maintenance";

    @Option(names = "--in", paramLabel = "TIME", description = "From now until the window starts (default: at once).")
    private String delay = "0s";

    @Option(names = "--for", paramLabel = "TIME", description = "How long the window lasts.")
    private String length = "";

    @Option(names = "--yes", description = "Run the commands.")
    boolean confirmed;

    @Mixin
    SiteOptions site;

    @Override
    public Integer call() {
        Action chosen = Words.constant(Action.class, action);
        if (chosen == Action.LOG) {
            try (Workspace workspace = openWorkspace(reference)) {
                workspace.site().log().forEach(run -> print(Dates.local(run.time()) + " " + run.text()));
            }
            return ExitCode.DONE;
        }
        if (chosen == Action.CONNECT) {
            return connect();
        }
        Location location = Location.of(reference);
        Design design = Design.of(location.load());
        Origin origin = location.workspace().map(LiveCommand::origin).orElseGet(() -> Origin.of(design.cluster()));
        Origin.Named named = site.named(scheduler);
        Shell shell = site.shell(chosen == Action.STATUS ? origin.toRead(named) : origin.toChange(named));
        tell("On " + shell.connection().fullLabel() + ":");
        Reading reading = Reading.take(shell);
        reading.output().schedds().warnings().forEach(warning -> tell("warning: " + warning));
        LiveView view = new LiveView();
        Snapshot live = view.show(design, 0, reading, List.of());
        Supplier<SiteCommands> commands = () -> origin.commands(shell.connection(), reading);
        Supplier<List<String>> nodes = () -> live.cluster()
                .nodes()
                .names(live.usage().inform(Selector.strict(live.cluster())).select(Selection.parse(operand)));
        return switch (chosen) {
            case DRAIN -> change(commands.get().drain(nodes.get(), reason), shell);
            case RESUME -> change(commands.get().resume(nodes.get(), reason), shell);
            case CANCEL -> change(commands.get().cancel(operand), shell);
            case HOLD, RELEASE, REQUEUE -> change(commands.get().move(JobMove.valueOf(chosen.name()), operand), shell);
            case RESERVE ->
                change(
                        commands.get()
                                .reserve(
                                        window(nodes.get(), live.clock()),
                                        new SchedulingContext(
                                                live.cluster(), live.design().fabric()),
                                        live.engineState()),
                        shell);
            case UNRESERVE -> change(commands.get().unreserve(operand), shell);
            case TAGS -> change(commands.get().applyTags(design.cluster()), shell);
            default -> status(live, view.drift());
        };
    }

    private Reservation window(List<String> nodes, long now) {
        if (length.isEmpty()) {
            throw new Refusal("say how long the window lasts, as with --for 8h");
        }
        long start = now + Durations.parse(delay);
        return new Reservation(
                name, Reservation.Kind.MAINTENANCE, nodes, start, start + Durations.parse(length), List.of());
    }

    private static Origin origin(Path path) {
        try (Workspace workspace = Workspace.open(path)) {
            return workspace.origin();
        }
    }

    private int connect() {
        try (Workspace workspace = openWorkspace(reference)) {
            Connection connection = site.named(scheduler).alone(workspace.site().connection());
            Reading reading = Reading.take(site.shell(connection));
            workspace.site().remember(connection, reading);
            print("Changes now go to " + connection.fullLabel() + ", which has "
                    + Words.count(reading.cluster().nodes().size(), "node") + ": "
                    + HostList.brief(reading.cluster().nodes().names()));
        }
        return ExitCode.DONE;
    }

    private int status(Snapshot live, List<Difference> drift) {
        printTable(
                StatusCommand.rows(QueueStatus.of(live.cluster(), live.design().fabric(), live.engineState())));
        print(drift.isEmpty() ? "\nIt runs as designed." : "\nBeside the design:");
        drift.forEach(difference -> print(difference.toString()));
        return drift.isEmpty() ? ExitCode.DONE : ExitCode.NO;
    }

    private int change(SiteCommand command, Shell shell) {
        command.remarks().forEach(this::tell);
        if (command.commands().isEmpty()) {
            tell(command.title() + ": there is nothing to do.");
            return ExitCode.DONE;
        }
        print(command.text());
        spec.commandLine().getOut().flush();
        if (!confirmed) {
            tell("Nothing was changed. Add --yes to run this on "
                    + shell.connection().label() + ".");
            return ExitCode.DONE;
        }
        try (Workspace workspace = openWorkspace(reference)) {
            ChangeResult result = RealSite.run(command, shell, work -> work.applyAsLong(workspace.site()));
            tell((result.isDone() ? "" : "error: ") + command.title() + ": " + result.text());
            return ExitCode.of(result);
        }
    }
}
