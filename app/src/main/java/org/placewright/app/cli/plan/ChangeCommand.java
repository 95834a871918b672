package org.placewright.app.cli.plan;

import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.SiteOptions;
import org.placewright.model.site.Shell;
import org.placewright.model.site.plan.Applier;
import org.placewright.model.site.plan.OwnCommands;
import org.placewright.model.site.plan.Plan;
import org.placewright.model.workspace.SiteChanges;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What apply and rollback share: they show a plan, and carry it out only with --yes. */
abstract class ChangeCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "WORKSPACE", description = WORKSPACE_HELP)
    protected String reference;

    @Option(names = "--yes", order = 50, description = "Make the change. Without this it is only shown.")
    private boolean confirmed;

    @Mixin
    protected SiteOptions site;

    @Option(
            names = "--copy-with",
            order = 40,
            paramLabel = "COMMAND",
            description =
                    "Your own command that copies the files to the nodes. It is run in their folder. A rollback uses the apply's unless you give another.")
    private String copyCommand = "";

    @Option(
            names = "--restart-with",
            order = 41,
            paramLabel = "COMMAND",
            description =
                    "Your own command that restarts the daemons. It is run only if the change needs that, or if the controller stops on it.")
    private String restartCommand = "";

    protected OwnCommands ownCommands() {
        return new OwnCommands(copyCommand, restartCommand);
    }

    protected int showAndRun(Function<SiteChanges, SiteChanges.Review> reviewer) {
        try (Workspace workspace = openWorkspace(reference)) {
            SiteChanges changes = new SiteChanges(
                    SiteChanges.Access.to(workspace),
                    connection -> new Shell(connection, site.shell(connection).timeout(), false));
            SiteChanges.Review review = reviewer.apply(changes);
            Plan plan = review.plan();
            tell(review.headline());
            if (plan.isEmpty() && plan.obstacles().isEmpty()) {
                Stream.concat(plan.effects().stream(), plan.notes().stream()).forEach(this::note);
                tell("The site's configuration means the design already, so there is no change.");
                return ExitCode.DONE;
            }
            PlanText.of(plan, true).forEach(this::print);
            spec.commandLine().getOut().flush();
            if (!confirmed) {
                tell("Nothing was changed. "
                        + (review.mayRun() ? "Add --yes to do this." : "With --yes it would be refused."));
                return ExitCode.DONE;
            }
            Applier.Result result = changes.run(review, step -> {
                tell(step);
                spec.commandLine().getErr().flush();
            });
            tell((result.status() == Applier.Status.DONE ? "" : "error: ") + result.message());
            return switch (result.status()) {
                case DONE -> ExitCode.DONE;
                case UNFINISHED -> ExitCode.NO;
                case PUT_BACK -> ExitCode.BAD_INPUT;
            };
        }
    }
}
