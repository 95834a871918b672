package org.placewright.model.recording;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.placewright.model.format.htcondor.CondorHistory;
import org.placewright.model.format.htcondor.CondorJobs;
import org.placewright.model.format.htcondor.Schedds;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.workload.LoggedEnds;
import org.placewright.model.format.workload.SacctFormat;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.Retention;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.store.PastStore;
import org.placewright.model.text.Refusal;

/** Takes the ended jobs of a saved log into a workspace's past. Taking the same log again adds nothing. */
public final class LogImport {

    private static final int JOBS_AT_ONCE = 20_000;

    /**
     * What a log held.
     *
     * @param news the jobs of which the log told something new
     * @param tooOld those that the rule of thinning does not keep
     * @param nodes those that its jobs ran on
     */
    public record Result(int jobs, int news, int tooOld, Set<String> nodes, List<String> warnings) {}

    private final Recorder recorder;
    private final long limit;
    private final List<JobReport> waiting = new ArrayList<>();
    private final Set<String> nodes = new HashSet<>();
    private int jobs;
    private int news;
    private int tooOld;

    private LogImport(PastStore.Access past) {
        recorder = new Recorder(past);
        limit = Retention.limit(
                past.read(PastStore::retention).jobs(), Instant.now().getEpochSecond());
    }

    /**
     * Refuses the logs if one of them cannot be read, or if none has a job that ended, so that a caller can fail before it stores any.
     * A day's log may well have no end. A pipe can be read only once, and so is not looked at.
     */
    public static void check(List<Path> logs, SacctFormat format) {
        List<Refusal> withoutEnds = new ArrayList<>();
        for (Path log : logs) {
            if (Files.exists(log) && !Files.isRegularFile(log) && !Files.isDirectory(log)) {
                continue;
            }
            AtomicBoolean hasEnds = new AtomicBoolean();
            Optional<SkippedLines> skips =
                    LoggedEnds.read(log, format, ZoneId.systemDefault(), any -> hasEnds.set(true));
            if (skips.isPresent() ? !hasEnds.get() : ofCondor(log).isEmpty()) {
                withoutEnds.add(skips.flatMap(SkippedLines::commonest)
                        .map(cause -> new Refusal(cause + "; no job in the log could be read"))
                        .orElseGet(() -> new Place(log.toString(), 0).error("the log has no job that ended")));
            }
        }
        if (!logs.isEmpty() && withoutEnds.size() == logs.size()) {
            throw withoutEnds.get(0);
        }
    }

    /** The output of sacct or condor_history, or an accounting log of PBS or Torque. */
    public static Result of(Path log, SacctFormat format, PastStore.Access past) {
        LogImport taking = new LogImport(past);
        Optional<SkippedLines> skips = LoggedEnds.read(log, format, ZoneId.systemDefault(), taking::take);
        if (skips.isEmpty()) {
            withRecordedIds(ofCondor(log), past).forEach(taking::take);
        }
        taking.flush();
        return new Result(
                taking.jobs,
                taking.news,
                taking.tooOld,
                taking.nodes,
                skips.map(SkippedLines::messages).orElse(List.of()));
    }

    private static List<JobReport> ofCondor(Path log) {
        SourceFile file = SourceFile.read(log);
        if (!CondorJobs.isListing(file)) {
            throw file.place(0)
                    .error(
                            "not a known log; these are read: the output of sacct, with its heading or with --format, that of condor_history -long, and the accounting logs of PBS and Torque");
        }
        return CondorHistory.read(file);
    }

    /** The ids of the file's only schedd are plain, as those of the local one are in a reading, unless readings have named it. */
    private static List<JobReport> withRecordedIds(List<JobReport> reports, PastStore.Access past) {
        List<String> schedds = reports.stream()
                .map(report -> Schedds.NONE.of(report.identity().id()))
                .distinct()
                .toList();
        boolean isLocal =
                schedds.size() == 1 && !past.read(store -> store.jobs().hasIdEndingIn("@" + schedds.get(0)));
        return isLocal
                ? reports.stream()
                        .map(report ->
                                report.withId(Schedds.number(report.identity().id())))
                        .toList()
                : reports;
    }

    private void take(JobReport report) {
        jobs++;
        nodes.addAll(report.shape().nodes());
        tooOld += report.ended() < limit ? 1 : 0;
        waiting.add(report);
        if (waiting.size() >= JOBS_AT_ONCE) {
            flush();
        }
    }

    private void flush() {
        news += recorder.takeLogged(waiting);
        waiting.clear();
    }
}
