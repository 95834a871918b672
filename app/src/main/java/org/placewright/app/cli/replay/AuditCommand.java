package org.placewright.app.cli.replay;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.model.audit.Audit;
import org.placewright.model.audit.Auditor;
import org.placewright.model.audit.Spread;
import org.placewright.model.audit.Tally;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.report.AuditReport;
import org.placewright.model.format.report.ReportPage;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "audit",
        description = "Report how the jobs of a log were really placed, and what could be better.",
        footer = {"Example:", "  placewright audit site.yaml sacct.txt -o audit.html"})
public final class AuditCommand extends StudyCommand {
    private static final int MOST_ROWS_SHOWN = 10;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write a self-contained HTML report.")
    @Nullable
    Path html;

    @Option(names = "--force", description = FORCE_HELP)
    boolean force;

    @Override
    public Integer call() {
        Outputs outputs = outputs(force, reference, workload);
        Optional.ofNullable(html).ifPresent(outputs::check);
        Cluster cluster = Location.of(reference).design();
        Audit audit = Auditor.audit(cluster, log.readRuns(workload), progress("Auditing"));
        String title = title("Audit of", cluster);
        if (html != null) {
            // It names users and their jobs.
            outputs.write(
                    List.of(Map.entry(html, ReportPage.html(AuditReport.of(title, audit, Integer.MAX_VALUE)))),
                    Set.of(html));
            tell("Wrote " + html);
        }
        if (json) {
            audit.skips().messages().forEach(this::note);
            printJson(toJson(audit));
        } else {
            print(AuditReport.of(title, audit, MOST_ROWS_SHOWN));
        }
        return ExitCode.DONE;
    }

    private static Doc toJson(Audit audit) {
        return figures(Doc.mapping(), audit.all())
                .put(
                        "findings",
                        Doc.list(audit.findings().stream()
                                .map(finding -> Doc.mapping()
                                        .put("code", Words.of(finding.code()))
                                        .put("jobs", finding.runs())
                                        .put("message", finding.message())
                                        .put("evidence", finding.evidence())
                                        .put("advice", finding.advice()))))
                .put(
                        "bySize",
                        Doc.list(audit.bySize().entrySet().stream()
                                .map(size -> figures(Doc.mapping().put("nodesUpTo", size.getKey()), size.getValue()))))
                .put("byQueue", groups("queue", audit.byQueue()))
                .put("byUser", groups("user", audit.byUser()))
                .put("worstSpread", Doc.list(audit.worst().stream().map(AuditCommand::toJson)))
                .put("notes", Doc.texts(audit.notes()))
                .put("skipped", audit.skips().jobs())
                .put("skippedLines", skippedLines(audit.skips()));
    }

    private static Doc toJson(Spread spread) {
        Spread.Place better = spread.better().orElseThrow();
        return Doc.mapping()
                .put("job", spread.run().externalId())
                .put("user", spread.run().request().user())
                .put("nodes", Doc.texts(spread.nodes()))
                .put("leaves", Doc.texts(spread.leaves()))
                .put("hops", mean(spread.hops()))
                .put(
                        "free",
                        Doc.mapping()
                                .put("nodes", Doc.texts(better.nodes()))
                                .put("leaves", Doc.texts(better.leaves()))
                                .put("hops", Doc.measured(better.hops())));
    }

    private static Doc groups(String key, SortedMap<String, Tally> groups) {
        return Doc.list(groups.entrySet().stream()
                .map(group -> figures(Doc.mapping().put(key, group.getKey()), group.getValue())));
    }

    private static Doc.Fields figures(Doc.Fields fields, Tally tally) {
        return fields.put("jobs", tally.runs())
                .put("multiNodeJobs", Doc.of(tally.multiNode()))
                .put("jobsOverSeveralLeaves", Doc.of(tally.overSeveralLeaves()))
                .put("meanHops", hops(tally, tally.meanHops()))
                .put("compactMeanHops", hops(tally, tally.compactMeanHops()))
                .put("jobsSpreadNeedlessly", Doc.of(tally.needlesslySpread()))
                .put("meanLeaves", mean(tally.meanLeaves()))
                .put("meanFewestLeaves", mean(tally.meanFewestLeaves()))
                .put("jobsFarBelowLimit", tally.farBelowLimit())
                .put("shareOfLimitUsed", mean(tally.shareOfLimitUsed()));
    }

    /** As in a replay, jobs that all had one node have no hops. */
    private static Doc hops(Tally tally, OptionalDouble mean) {
        return tally.multiNode().equals(OptionalLong.of(0)) ? Doc.measured(0) : mean(mean);
    }

    private static Doc mean(OptionalDouble value) {
        return value.isPresent() ? Doc.measured(value.getAsDouble()) : Doc.none();
    }
}
