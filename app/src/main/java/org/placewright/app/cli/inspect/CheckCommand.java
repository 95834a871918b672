package org.placewright.app.cli.inspect;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.ReportCommand;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Differences;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.document.Doc;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Find faults. Exits 1 if any is an error.",
        footer = {"Examples:", "  placewright check site.yaml", "  placewright check site.db --json"})
public final class CheckCommand extends ReportCommand {
    @Option(
            names = "--fix",
            paramLabel = "CODE",
            description = "First apply the fixes on offer for problems with this code, as one edit.")
    @Nullable
    String fix;

    @Option(names = "--dry-run", description = "With --fix: show what the fixes would change, and change nothing.")
    boolean dryRun;

    @Override
    public Integer call() {
        if (fix != null) {
            applyFixes(Words.constant(Problem.Code.class, fix));
        }
        Cluster cluster = load();
        List<Problem> problems = Checks.run(cluster, Fabric.of(cluster));
        long errors = count(problems, Problem.Severity.ERROR);
        long notes = count(problems, Problem.Severity.NOTE);
        if (json) {
            printJson(Doc.list(problems.stream()
                    .map(problem -> Doc.mapping()
                            .put("severity", Words.of(problem.severity()))
                            .put("code", Words.of(problem.code()))
                            .put("message", problem.message())
                            .put("nodes", Doc.texts(problem.nodes()))
                            .put("switches", Doc.texts(problem.switches()))
                            .put(
                                    "fix",
                                    problem.fix()
                                            .map(edit -> Doc.of(edit.description()))
                                            .orElse(Doc.none())))));
        } else {
            for (Problem problem : problems) {
                print(Words.of(problem.severity()) + ": " + problem.message() + " [" + Words.of(problem.code()) + "]");
                problem.fix().ifPresent(edit -> print("  fix: " + edit.description()));
            }
            print(
                    problems.isEmpty()
                            ? "No problems found."
                            : Words.count(errors, "error") + ", "
                                    + Words.count(problems.size() - errors - notes, "warning")
                                    + (notes > 0 ? ", " + Words.count(notes, "note") : "") + ".");
        }
        return errors > 0 ? ExitCode.NO : ExitCode.DONE;
    }

    private static long count(List<Problem> problems, Problem.Severity severity) {
        return problems.stream()
                .filter(problem -> problem.severity() == severity)
                .count();
    }

    private void applyFixes(Problem.Code code) {
        Cluster before = load();
        List<Edit> fixes = fixes(before, code);
        Cluster after = Edit.all("", fixes).applyTo(before);
        if (!dryRun) {
            Location.of(reference).edit(cluster -> Edit.all("Fix " + Words.of(code), fixes(cluster, code)));
        }
        fixes.forEach(edit -> tell((dryRun ? "Would do: " : "") + edit.description()));
        Differences.between(before, after).forEach(difference -> tell("  " + difference));
    }

    private static List<Edit> fixes(Cluster cluster, Problem.Code code) {
        List<Edit> fixes = Checks.run(cluster, Fabric.of(cluster)).stream()
                .filter(problem -> problem.code() == code)
                .flatMap(problem -> problem.fix().stream())
                .toList();
        if (fixes.isEmpty()) {
            throw new Refusal("no problem with the code " + Words.of(code) + " has a fix on offer");
        }
        return fixes;
    }
}
