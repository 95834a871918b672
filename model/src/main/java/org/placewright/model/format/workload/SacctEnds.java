package org.placewright.model.format.workload;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.slurm.TresText;
import org.placewright.model.past.JobIdentity;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.JobShape;
import org.placewright.model.past.JobStep;
import org.placewright.model.past.JobStep.Kind;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.text.Refusal;

/** Reads how jobs ended from the output of sacct, a line at a time. */
public final class SacctEnds {

    public static final String COLUMNS =
            "JobID,State,ExitCode,Submit,Start,End,Timelimit,User,Account,QOS,Partition,NNodes,NCPUS,ReqTRES,AllocTRES,NodeList,JobName";

    private static final List<String> NEEDED = List.of("JobID", "State", "Submit", "Start", "End");
    private static final long EARLIEST_END = 100_000_000;
    private static final Pattern EXIT = Pattern.compile("(\\d+):(\\d+)");

    /** By how they begin, since a narrow column cuts them short. */
    private static final Map<String, Kind> ENDS = Map.of(
            "COMPLETED",
            Kind.COMPLETED,
            "FAILED",
            Kind.FAILED,
            "NODE_FAIL",
            Kind.NODE_FAILED,
            "BOOT_FAIL",
            Kind.NODE_FAILED,
            "OUT_OF_ME",
            Kind.OUT_OF_MEMORY,
            "TIMEOUT",
            Kind.TIMEOUT,
            "DEADLINE",
            Kind.MISSED_DEADLINE,
            "CANCELLED",
            Kind.CANCELLED,
            "PREEMPTED",
            Kind.PREEMPTED,
            "REQUEUED",
            Kind.RESUBMITTED);

    private final SacctTimes dates;
    private final SkippedLines skips;
    private final Consumer<JobReport> reports;
    private @Nullable SacctTable table;

    SacctEnds(ZoneId zone, SkippedLines skips, Consumer<JobReport> reports) {
        dates = new SacctTimes(zone);
        this.skips = skips;
        this.reports = reports;
    }

    /** Of an answer that has just been given. */
    public static List<JobReport> read(SourceFile answer) {
        List<JobReport> reports = new ArrayList<>();
        SacctEnds reader = new SacctEnds(ZoneOffset.UTC, new SkippedLines("sacct"), reports::add);
        List<String> lines = answer.lines();
        if (lines.isEmpty() || answer.endsAbruptly() || !reader.takesHeading(lines.get(0), answer.place(1))) {
            throw new Refusal("the answer of sacct is cut short, or is not what was asked for");
        }
        IntStream.range(1, lines.size()).forEach(at -> reader.takesRecord(lines.get(at), at + 1));
        return reports;
    }

    boolean takesHeading(String line, Place place) {
        Optional<SacctTable> found = SacctTable.ofHeading(line);
        found.ifPresent(layout -> use(layout, place));
        return found.isPresent();
    }

    private void use(SacctTable layout, Place place) {
        for (String column : NEEDED) {
            if (!layout.columns().contains(column.toLowerCase(Locale.ROOT))) {
                throw place.error("the column " + column + " is missing; use: sacct -aXDP -S DATE -o " + COLUMNS);
            }
        }
        table = layout;
    }

    /** For output without a heading, which begins at the first line that is a record of these columns. */
    void tryFormat(String line, SacctFormat format, Place place) {
        if (table == null && !format.columns().isEmpty()) {
            SacctTable.ofRecord(line, format).ifPresent(layout -> use(layout, place));
        }
    }

    /** Says whether the line belongs to a table. */
    boolean takesRecord(String line, int number) {
        SacctTable layout = table;
        if (layout == null || layout.takesRule(line)) {
            return layout != null;
        }
        Optional<SacctRecord> record = layout.values(layout.fields(line))
                .map(SacctRecord::new)
                .filter(found -> found.id().matches("\\d.*"));
        if (record.isEmpty()
                && Character.isDigit(line.isBlank() ? ' ' : line.strip().charAt(0))) {
            skips.job(number, "its fields do not fit the " + (layout.hasHeading() ? "heading" : "format"));
            return true;
        }
        try {
            record.filter(job -> !job.id().contains(".")).ifPresent(job -> take(job, number));
        } catch (Refusal unreadable) {
            skips.job(number, unreadable.reason());
        }
        return record.isPresent();
    }

    private void take(SacctRecord record, int line) {
        String state = record.first("state").toUpperCase(Locale.ROOT);
        Optional<Kind> end = ENDS.entrySet().stream()
                .filter(known -> state.startsWith(known.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
        long ended = dates.seconds(record.first("end"));
        if (end.isEmpty() || ended == 0) {
            skips.job(line, "it had not ended");
            return;
        }
        if (ended < EARLIEST_END) {
            throw new Refusal("its end is not a date, as when a spreadsheet has turned the dates into numbers");
        }
        if (record.id().endsWith("+")) {
            throw new Refusal("its id is cut short; run sacct with -P");
        }
        long start = dates.seconds(record.first("start"));
        boolean ran = record.first("nodelist").isEmpty()
                ? start < ended
                : !record.first("nodelist").startsWith("None");
        JobTimes times = new JobTimes(dates.seconds(record.first("submit")), ran ? start : 0, ended, 0);
        KnownAmounts totals = TresText.amounts(record.first("alloctres", "reqtres"));
        int cores = record.cores(times);
        String limit = record.first("timelimit");
        reports.accept(new JobReport(
                new JobIdentity(
                        JobIdentity.idOf(record.id()),
                        times.submitted(),
                        record.first("user", "uid"),
                        record.first("jobname"),
                        record.first("account"),
                        record.first("qos")),
                JobShape.of(
                        record.id(),
                        record.first("partition"),
                        limit.matches("[\\d:-]+") ? SlurmTime.seconds(limit).orElse(0) : 0,
                        record.nodes(),
                        totals.resources()
                                .with(
                                        ResourceKind.CORES,
                                        ResourceKind.CORES.of(cores).amounts()),
                        ran ? record.nodeNames() : List.of()),
                times.started(),
                ended,
                end.get(),
                end.get() == Kind.FAILED ? exit(record.first("exitcode")) : "",
                JobStep.Source.LOGGED));
    }

    private static String exit(String code) {
        Matcher parts = EXIT.matcher(code);
        return !parts.matches()
                ? ""
                : !parts.group(2).equals("0")
                        ? "signal " + parts.group(2)
                        : parts.group(1).equals("0") ? "" : "exit code " + parts.group(1);
    }
}
