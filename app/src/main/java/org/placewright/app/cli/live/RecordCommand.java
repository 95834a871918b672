package org.placewright.app.cli.live;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Stack;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.LogOptions;
import org.placewright.app.cli.common.OutputOptions;
import org.placewright.app.cli.common.SiteOptions;
import org.placewright.model.format.Importer;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.past.Retention;
import org.placewright.model.recording.LogImport;
import org.placewright.model.recording.RealPast;
import org.placewright.model.recording.Recorder;
import org.placewright.model.recording.Recording;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Poller;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.store.PastStore;
import org.placewright.model.text.Dates;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Capture;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "record",
        description = "Read the real cluster again and again, and keep what changed. The design is not touched.",
        customSynopsis = {
            "placewright record WORKSPACE [--from SCHEDULER] [--ssh HOST] [--once] [--every TIME] [--back TIME]",
            "       placewright record WORKSPACE --log FILE... [--format COLUMNS]",
            "       placewright record WORKSPACE --no-reading [--keep-jobs TIME] [--keep-detail TIME] [--keep-events TIME]"
        },
        footer = {
            "A workspace that does not exist is made from the first reading. What --keep sets is stored in the workspace.",
            "",
            "Examples:",
            "  placewright record site.db --from slurm --ssh login1",
            "  placewright record site.db --once --every 10m",
            "  placewright record site.db --log accounting/20260301 accounting/20260302",
            "  placewright record site.db --no-reading --keep-jobs 400d"
        })
public final class RecordCommand extends BaseCommand {

    private static final Duration USUAL_FOR_ONCE = Duration.ofMinutes(5);

    @Parameters(index = "0", paramLabel = "WORKSPACE", description = WORKSPACE_HELP)
    private String reference;

    @Option(
            names = "--from",
            paramLabel = "SCHEDULER",
            description = "slurm, pbs, torque or htcondor. By default the workspace's own.")
    private @Nullable Scheduler scheduler;

    @Mixin
    private SiteOptions site;

    @Option(names = "--once", description = "Take one reading, as under cron.")
    private boolean once;

    @Option(
            names = "--every",
            paramLabel = "TIME",
            description = "The time between readings (default 30s, or 5m with --once).")
    private String every = "";

    @Option(
            names = "--back",
            paramLabel = "TIME",
            description = "How far back the scheduler's history of jobs is read (default 30d).")
    private String back = "";

    @Option(
            names = "--log",
            paramLabel = "FILE",
            arity = "1..*",
            parameterConsumer = UntilNextOption.class,
            description =
                    "Take ended jobs from saved output of sacct or condor_history, or from accounting logs of PBS or Torque, and do not read the cluster.")
    private List<Path> logs = new ArrayList<>();

    @Mixin
    private LogOptions logOptions;

    @Option(
            names = "--keep-jobs",
            paramLabel = "TIME",
            description = "How long an ended job is kept (at first 180d), or forever.")
    private String keepJobs = "";

    @Option(
            names = "--keep-detail",
            paramLabel = "TIME",
            description = "How long the use at each reading is kept before it becomes hourly (at first 35d).")
    private String keepDetail = "";

    @Option(names = "--keep-events", paramLabel = "TIME", description = "How long all else is kept (at first 730d).")
    private String keepEvents = "";

    @Option(names = "--no-reading", description = "Only set and show how long things are kept.")
    private boolean noReading;

    @Override
    public Integer call() throws InterruptedException {
        Duration interval = every.isEmpty()
                ? once ? USUAL_FOR_ONCE : Poller.DEFAULT_INTERVAL
                : Duration.ofSeconds(Durations.parse(every));
        if (interval.isZero()) {
            throw new Refusal("--every must be at least one second");
        }
        Duration history = back.isEmpty() ? Recorder.DEFAULT_HISTORY : Duration.ofSeconds(Durations.parse(back));
        UnaryOperator<Retention> rule = rule();
        boolean reads = logs.isEmpty() && !noReading;
        LogImport.check(logs, logOptions.format());
        if (reads
                && scheduler != null
                && Location.isWorkspace(Path.of(reference))
                && !Files.exists(Path.of(reference))) {
            create(Path.of(reference));
        }
        try (Workspace workspace = openWorkspace(reference)) {
            Optional<Shell> shell = reads
                    ? Optional.of(site.shell(workspace.origin().toChange(site.named(scheduler))))
                    : Optional.empty();
            keep(workspace.past(), rule);
            logs.forEach(log -> takeIn(log, workspace));
            if (shell.isPresent()) {
                Recording recording = new Recording(workspace, shell.get(), interval, history, this::tellWithTime);
                if (once) {
                    print(recording.once());
                } else {
                    recording.untilStopped();
                }
            }
        }
        return ExitCode.DONE;
    }

    private UnaryOperator<Retention> rule() {
        List<Optional<OptionalLong>> typed = Stream.of(keepDetail, keepJobs, keepEvents)
                .map(text -> Optional.of(text).filter(own -> !own.isEmpty()).map(Retention::parse))
                .toList();
        return old -> new Retention(
                typed.get(0).orElse(old.detail()),
                typed.get(1).orElse(old.jobs()),
                typed.get(2).orElse(old.events()));
    }

    private void keep(PastStore.Access past, UnaryOperator<Retention> rule) {
        Retention old = past.read(PastStore::retention);
        Retention wanted = rule.apply(old);
        if (!wanted.equals(old)) {
            new RealPast(past).keep(wanted);
        }
        if (noReading) {
            print(wanted.text());
        }
    }

    private void create(Path path) {
        Location.checkOutput(path, outputs(false));
        Connection connection = site.named(scheduler).alone(Optional.empty());
        Capture capture = new Capture(Reading.take(site.shell(connection), RuleQueries.all()), Optional.of(connection));
        Location.save(Importer.checked(capture.reading().imported()), path, outputs(false), capture.origin());
        note("made " + path + ": " + OutputOptions.summary(capture.reading().cluster()));
    }

    private void takeIn(Path log, Workspace workspace) {
        LogImport.Result result = LogImport.of(log, logOptions.format(), workspace.past());
        if (!result.nodes().isEmpty()
                && result.nodes().stream()
                        .noneMatch(new HostNames(workspace.cluster().nodes().names())::knows)) {
            warn(log + " may be of another cluster, since the workspace has none of its nodes: "
                    + HostList.brief(result.nodes()));
        }
        result.warnings().forEach(this::warn);
        print(log + ": " + Words.count(result.jobs(), "ended job") + ", " + Words.number(result.news())
                + " of them new or corrected");
        if (result.tooOld() > 0) {
            warn(
                    Words.count(result.tooOld(), "job")
                            + " ended too long ago to be kept after the next reading; to keep them, give --keep-jobs a longer time, or forever");
        }
    }

    private void tellWithTime(String message) {
        tell(once ? message : Dates.local(Instant.now()) + " " + message);
        spec.commandLine().getErr().flush();
    }

    /** Placewright lets a value look like an option, so a list would otherwise take in all the options that follow it. */
    static final class UntilNextOption implements CommandLine.IParameterConsumer {
        @Override
        public void consumeParameters(
                Stack<String> words, CommandLine.Model.ArgSpec option, CommandLine.Model.CommandSpec command) {
            List<Path> files = option.getValue();
            do {
                files.add(Path.of(words.pop()));
            } while (!words.isEmpty() && !words.peek().startsWith("-"));
        }
    }
}
