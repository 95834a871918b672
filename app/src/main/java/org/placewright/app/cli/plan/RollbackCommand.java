package org.placewright.app.cli.plan;

import java.util.List;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.site.plan.JournalEntry;
import org.placewright.model.text.Dates;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.SiteChanges;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "rollback",
        description = "Take the last apply back, or one that was cut off. The design stays as it is.",
        footer = {"Examples:", "  placewright rollback site.db --yes", "  placewright rollback site.db --list"})
public final class RollbackCommand extends ChangeCommand {
    @Option(names = "--list", description = "Only list the journal: every apply, with its steps.")
    private boolean lists;

    @Option(names = "--leave", description = "Give up an apply that was cut off, and leave the site as it stands.")
    private boolean leaves;

    @Override
    public Integer call() {
        if (!lists && !leaves) {
            return showAndRun(changes -> changes.reviewRollback(site.named(null), ownCommands()));
        }
        try (Workspace workspace = openWorkspace(reference)) {
            if (leaves) {
                print("The site is left as it stands after "
                        + new SiteChanges(SiteChanges.Access.to(workspace), site::shell)
                                .leave()
                                .label() + ".");
                return ExitCode.DONE;
            }
            List<JournalEntry> journal = workspace.site().journal();
            for (JournalEntry entry : journal) {
                print(Words.capitalised(entry.label()) + ", " + entry.state().text() + ": "
                        + entry.change().summary());
                entry.steps().forEach(step -> print("  " + Dates.local(step.time()) + " " + step.text()));
            }
            if (journal.isEmpty()) {
                print("Nothing has been applied from this workspace.");
            }
        }
        return ExitCode.DONE;
    }
}
