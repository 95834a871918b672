package org.placewright.app.cli;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.placewright.model.check.Difference;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.Selection;
import org.placewright.model.cluster.Selector;
import org.placewright.model.cluster.Words;
import org.placewright.model.scheduler.QueueStatus;
import org.placewright.model.site.Order;
import org.placewright.model.site.Orders;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.workspace.LiveView;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.RealSite;
import org.placewright.model.workspace.Snapshot;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "live",
        description = "Look at the real cluster beside its design, or change it.",
        customSynopsis = {
            "placewright live CLUSTER status --from SCHEDULER [--ssh HOST]",
            "       placewright live WORKSPACE drain|resume SELECTION --from SCHEDULER [--reason TEXT] [--yes]",
            "       placewright live WORKSPACE cancel ID --from SCHEDULER [--yes]",
            "       placewright live WORKSPACE tags --from SCHEDULER [--yes]",
            "       placewright live WORKSPACE log"
        },
        footer = {
            "Without --yes, a change is shown and not made.",
            "",
            "Examples:",
            "  placewright live site.db status --from slurm --ssh login1",
            "  placewright live site.db drain cn017 --from slurm --reason 'bad DIMM'"
        })
final class LiveCommand extends BaseCommand {
    enum Action {
        STATUS,
        DRAIN,
        RESUME,
        CANCEL,
        TAGS,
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

    @Option(names = "--reason", paramLabel = "TEXT")
    String reason = "";

    @Option(names = "--yes", description = "Run the commands.")
    boolean confirmed;

    @Mixin
    SiteOptions site;

    @Override
    public Integer call() {
        Action chosen = Words.constant(Action.class, action);
        if (chosen == Action.LOG) {
            try (Workspace workspace = openWorkspace(reference)) {
                workspace.site().log().forEach(run -> print(Durations.clock(run.time()) + " " + run.text()));
            }
            return Cli.DONE;
        }
        if (scheduler == null) {
            throw new CommandLine.ParameterException(spec.commandLine(), "give --from SCHEDULER");
        }
        Shell shell = site.shell(scheduler);
        Snapshot design = Snapshot.idle(Location.of(reference).load());
        Reading reading = Reading.take(shell);
        LiveView view = new LiveView();
        Snapshot live = view.show(design, reading, List.of());
        Orders orders = new Orders(scheduler, reading.cluster());
        Supplier<List<String>> nodes = () -> live.cluster()
                .nodes()
                .names(Selector.strict(live.cluster())
                        .withBusy(live.usage().busy())
                        .select(Selection.parse(operand)));
        return switch (chosen) {
            case DRAIN -> change(orders.drain(nodes.get(), reason), shell);
            case RESUME -> change(orders.resume(nodes.get()), shell);
            case CANCEL -> change(orders.cancel(operand), shell);
            case TAGS -> change(orders.applyTags(design.cluster()), shell);
            default -> status(live, view.drift());
        };
    }

    private int status(Snapshot live, List<Difference> drift) {
        printTable(
                StatusCommand.rows(QueueStatus.of(live.cluster(), live.design().fabric(), live.engineState())));
        print(drift.isEmpty() ? "\nIt runs as designed." : "\nBeside the design:");
        drift.forEach(difference -> print(difference.toString()));
        return drift.isEmpty() ? Cli.DONE : Cli.NO;
    }

    private int change(Order order, Shell shell) {
        print(order.text());
        if (!confirmed) {
            tell("Nothing was changed. Add --yes to run this on "
                    + shell.connection().label() + ".");
            return Cli.DONE;
        }
        try (Workspace workspace = openWorkspace(reference)) {
            tell(order.title() + ": done. " + RealSite.run(order, shell, work -> work.applyAsLong(workspace.site())));
        }
        return Cli.DONE;
    }
}
