package org.placewright.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.Placement;
import org.placewright.model.cluster.Policy;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.text.SafeFiles;
import org.placewright.model.format.workload.JobsCsv;
import org.placewright.model.format.workload.SwfReader;
import org.placewright.model.scheduler.Replay;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "simulate",
        description = "Replay a workload trace on a cluster.",
        footer = {"Example:", "  placewright simulate site.yaml trace.swf.gz --policy fcfs"})
final class SimulateCommand extends ReportCommand {
    @Parameters(index = "1", paramLabel = "TRACE", description = "In the Standard Workload Format, plain or gzipped.")
    Path trace;

    @Option(names = "--policy", paramLabel = "P", description = "fcfs, greedy, easy or conservative.")
    @Nullable
    Policy policy;

    @Option(names = "--placement", paramLabel = "P", description = "compact, sets, isolated or first-fit.")
    @Nullable
    Placement placement;

    @Option(names = "--jobs-csv", paramLabel = "FILE", description = "Write a row for each job.")
    @Nullable
    Path jobsCsv;

    @Override
    public Integer call() {
        JobsCsv csv = new JobsCsv();
        Replay.Result result = Replay.run(
                load(),
                SwfReader.read(trace),
                Optional.ofNullable(policy),
                Optional.ofNullable(placement),
                jobsCsv == null ? (entry, job) -> {} : csv);
        if (jobsCsv != null) {
            SafeFiles.write(jobsCsv, csv.text());
        }
        if (json) {
            printJson(Doc.mapping()
                    .put("jobs", result.jobs())
                    .put("skipped", result.skipped())
                    .put("meanWaitSeconds", Doc.measured(result.meanWaitSeconds()))
                    .put("meanBoundedSlowdown", Doc.measured(result.meanBoundedSlowdown()))
                    .put("utilisation", Doc.measured(result.utilisation()))
                    .put("meanHops", Doc.measured(result.meanHops())));
        } else {
            printTable(List.of(
                    List.of("Jobs", Words.number(result.jobs())),
                    List.of(
                            "Skipped",
                            Words.number(result.skipped())
                                    + (result.skipped() == 0
                                            ? ""
                                            : " (no size or run time, or wider than the cluster)")),
                    List.of("Mean wait", Durations.format(Math.round(result.meanWaitSeconds()))),
                    List.of("Mean bounded slowdown", Words.decimal(result.meanBoundedSlowdown(), 2)),
                    List.of("Utilisation", Words.decimal(100 * result.utilisation(), 1) + "%"),
                    List.of("Mean hops", Words.decimal(result.meanHops(), 3) + " (shortest paths)")));
        }
        return Cli.DONE;
    }
}
