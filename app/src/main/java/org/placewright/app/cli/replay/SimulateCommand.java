package org.placewright.app.cli.replay;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.LogOptions;
import org.placewright.app.cli.common.ReportCommand;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.workload.JobsCsv;
import org.placewright.model.replay.JobStatistics;
import org.placewright.model.replay.RealWaits;
import org.placewright.model.replay.Replay;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.FigureUnit;
import org.placewright.model.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "simulate",
        description = "Replay a workload on a cluster.",
        footer = {"Example:", "  placewright simulate site.yaml trace.swf.gz --policy fcfs"})
public final class SimulateCommand extends ReportCommand {
    private static final int MOST_USERS_SHOWN = 10;

    @Parameters(index = "1", paramLabel = "TRACE", description = TRACE_HELP)
    String workload;

    @Mixin
    LogOptions log;

    @Option(names = "--policy", paramLabel = "P", description = "fcfs, greedy, easy, conservative or backfill.")
    @Nullable
    Policy policy;

    @Option(names = "--placement", paramLabel = "P", description = "compact, sets, isolated, first-fit or slurm.")
    @Nullable
    Placement placement;

    @Option(names = "--jobs-csv", paramLabel = "FILE", description = "Write a row for each job.")
    @Nullable
    Path jobsCsv;

    @Option(names = "--force", description = FORCE_HELP)
    boolean force;

    @Override
    public Integer call() {
        Outputs outputs = outputs(force, reference, workload);
        Optional.ofNullable(jobsCsv).ifPresent(outputs::check);
        Cluster cluster = load();
        Trace trace = log.read(workload);
        JobsCsv csv = new JobsCsv();
        SettingValues chosen = SettingValues.DEFAULTS
                .with(Settings.POLICY, Optional.ofNullable(policy))
                .with(Settings.PLACEMENT, Optional.ofNullable(placement));
        Replay.Result result = Replay.run(
                SchedulingContext.of(Replay.prepared(cluster, trace, chosen)),
                trace,
                jobsCsv == null ? (entry, job) -> {} : csv,
                progress("Replaying"));
        result.skips().messages().forEach(this::note);
        if (jobsCsv != null) {
            outputs.write(List.of(Map.entry(jobsCsv, csv.text())));
        }
        JobStatistics all = result.all();
        Optional<RealWaits.Means> real = result.waits().all();
        if (json) {
            printJson(Doc.mapping()
                    .put("jobs", all.jobs())
                    .put("skipped", result.skips().jobs())
                    .put("meanWaitSeconds", Doc.measured(all.meanWaitSeconds()))
                    .put("meanBoundedSlowdown", Doc.measured(all.meanBoundedSlowdown()))
                    .put("utilisation", Doc.measured(result.utilisation(all)))
                    .put("meanHops", Doc.measured(all.meanHops()))
                    .put(
                            "realMeanWaitSeconds",
                            real.map(means -> Doc.measured(means.real())).orElse(Doc.none()))
                    .put(
                            "users",
                            Doc.list(result.waits().byUser().stream()
                                    .map(user -> Doc.mapping()
                                            .put("user", user.getKey())
                                            .put("jobs", user.getValue().jobs())
                                            .put(
                                                    "realMeanWaitSeconds",
                                                    Doc.measured(user.getValue().real()))
                                            .put(
                                                    "meanWaitSeconds",
                                                    Doc.measured(user.getValue().replayed())))))
                    .put("notes", Doc.texts(result.notes()))
                    .put("skippedLines", skippedLines(result.skips())));
        } else {
            printTable(List.of(
                    List.of("Jobs", Words.number(all.jobs())),
                    List.of("Skipped", Words.number(result.skips().jobs())),
                    List.of("Mean wait", Durations.format(Math.round(all.meanWaitSeconds()))),
                    List.of("Mean bounded slowdown", Words.decimal(all.meanBoundedSlowdown(), 2)),
                    List.of("Utilisation", FigureUnit.SHARE.format(result.utilisation(all))),
                    List.of("Mean hops", Words.decimal(all.meanHops(), 3) + " (shortest paths)")));
            real.ifPresent(means -> printWaits(means, result.waits()));
            print("");
            result.notes().forEach(this::print);
        }
        return ExitCode.DONE;
    }

    private void printWaits(RealWaits.Means all, RealWaits waits) {
        print("");
        printTable(Stream.concat(
                        Stream.of(List.of("USER", "JOBS", "REAL MEAN WAIT", "REPLAYED")),
                        Stream.concat(
                                        Stream.of(Map.entry("(all)", all)),
                                        waits.byUser().stream().limit(MOST_USERS_SHOWN))
                                .map(user -> List.of(
                                        user.getKey(),
                                        Words.number(user.getValue().jobs()),
                                        Durations.format(
                                                Math.round(user.getValue().real())),
                                        Durations.format(
                                                Math.round(user.getValue().replayed())))))
                .toList());
    }
}
