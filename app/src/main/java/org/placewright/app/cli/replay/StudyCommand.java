package org.placewright.app.cli.replay;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.placewright.app.cli.common.LogOptions;
import org.placewright.app.cli.common.ReportCommand;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.report.Report;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that studies a cluster's log, and prints a report. */
abstract class StudyCommand extends ReportCommand {
    @Parameters(index = "1", paramLabel = "LOG", description = TRACE_HELP)
    String workload;

    @Mixin
    LogOptions log;

    String title(String study, Cluster cluster) {
        return study + " " + cluster.name() + ", from " + Path.of(workload).getFileName();
    }

    /** Without its charts. */
    void print(Report report) {
        print(report.title());
        for (Report.Part part : report.parts()) {
            if (part instanceof Report.Charts) {
                continue;
            }
            print("");
            if (part instanceof Report.Heading heading) {
                print(heading.text().toUpperCase(Locale.ROOT));
            } else if (part instanceof Report.Text text) {
                print(text.text());
            } else if (part instanceof Report.Code code) {
                code.lines().forEach(line -> print("    " + line));
            } else if (part instanceof Report.Notes notes) {
                notes.items().forEach(this::print);
            } else if (part instanceof Report.Callout callout) {
                print("* " + callout.title() + "\n  " + callout.evidence() + "\n  What to do: " + callout.advice());
            } else if (part instanceof Report.Table table) {
                printTable(Stream.concat(Stream.of(table.heading()), table.rows().stream())
                        .toList());
            }
        }
    }
}
