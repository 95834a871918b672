package org.placewright.app.cli.common;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.format.Import;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RulesSummary;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;

/** Merges what has been read into an existing cluster and reports it, for the {@code --into} of import and capture. */
public record UpdateReport(BaseCommand command, boolean dryRun) {
    /** For a cluster file without a workspace, which remembers no import and holds no passing state. */
    public void ofFile(Location location, String step, Function<Cluster, Import> merge) {
        List<Runnable> onceWritten = new ArrayList<>();
        Edit edit = new Edit(step, before -> {
            Import read = merge.apply(before);
            onceWritten.add(0, () -> report(before, read.with(read.cluster().design())));
            return read.cluster();
        });
        if (dryRun) {
            edit.applyTo(location.load());
        } else {
            location.edit(any -> edit);
        }
        onceWritten.get(0).run();
    }

    public void report(Cluster before, Import read) {
        remark(command, read, dryRun);
        List<String> changes = Differences.between(before, read.cluster()).stream()
                .map(Difference::toString)
                .toList();
        SiteRules rules = read.cluster().rules();
        if (changes.isEmpty() && !before.rules().withoutUsage().equals(rules.withoutUsage())) {
            changes = List.of("~ the site's rules: " + String.join(", ", RulesSummary.counts(rules)));
        } else if (changes.isEmpty() && !before.withRules(rules).equals(read.cluster())) {
            changes = List.of(
                    before.settings().faults().equals(read.cluster().settings().faults())
                            ? "~ descriptions, ports, designed states or settings that are kept for export"
                            : "~ the faults that are remembered of the files");
        }
        changes.forEach(command::print);
        if (!before.rules().table(RuleTable.USAGE).equals(rules.table(RuleTable.USAGE)) && !dryRun) {
            command.print("The fair-share usage is brought up to date.");
        }
        read.conflicts().forEach(conflict -> command.print("! conflict: " + conflict));
        command.print(
                changes.isEmpty()
                        ? "No differences."
                        : (dryRun ? "Would make " : "Made ") + Words.count(changes.size(), "change") + ".");
        if (!read.conflicts().isEmpty()) {
            command.print("In " + Words.count(read.conflicts().size(), "conflict")
                    + (dryRun
                            ? " the site's version would be taken."
                            : " the site's version was taken; undo brings yours back."));
        }
    }

    public static void remark(BaseCommand command, Import read, boolean dryRun) {
        if (dryRun) {
            read.recognised().forEach(command::print);
        }
        read.warnings().forEach(command::warn);
        read.notes().forEach(command::note);
    }

    /** Points out that a cluster which exists need not be replaced. */
    public static Outputs recommendedBy(Outputs outputs) {
        return new Outputs(
                outputs.force(),
                "use --into to bring it up to date and keep your work, or add --force to replace it",
                outputs.inputs(),
                outputs.notes());
    }
}
