package org.placewright.model.format.workload;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import org.placewright.model.past.JobIdentity;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.JobShape;
import org.placewright.model.past.JobStep;
import org.placewright.model.past.JobStep.Kind;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Refusal;

/** Reads how jobs ended from the accounting log of PBS or Torque, a line at a time. */
final class AccountingEnds {

    /** The exit statuses of a job that the server ended with SIGTERM, and with SIGKILL. */
    private static final String TERMINATED = "271";

    private static final String KILLED = "265";

    private final SkippedLines skips;
    private final Consumer<JobReport> reports;

    /** The jobs that somebody has asked to delete, until their end. */
    private final Set<String> deleted = new HashSet<>();

    AccountingEnds(SkippedLines skips, Consumer<JobReport> reports) {
        this.skips = skips;
        this.reports = reports;
    }

    /** Says whether the line is a record of such a log. */
    boolean takes(String line, int number) {
        Matcher record = AccountingLog.RECORD.matcher(line);
        if (!record.matches()) {
            return false;
        }
        String id = record.group(2);
        if (record.group(1).equals("D")) {
            deleted.add(id);
        } else if (record.group(1).equals("E") && !id.contains("[]")) {
            try {
                reports.accept(report(id, AccountingLog.values(record.group(3))));
            } catch (Refusal unreadable) {
                skips.job(number, unreadable.reason());
            }
        }
        return true;
    }

    private JobReport report(String id, Map<String, String> values) {
        UnaryOperator<String> text = key -> values.getOrDefault(key, "");
        ToLongFunction<String> time = key -> text.apply(key).matches("\\d{1,11}") ? Long.parseLong(text.apply(key)) : 0;
        long started = time.applyAsLong("start");
        long ended = time.applyAsLong("end");
        if (ended == 0) {
            throw new Refusal("it has no end time");
        }
        long limit = PbsValues.seconds(values.getOrDefault("Resource_List.walltime", "0"));
        PbsRecordSize size = new PbsRecordSize(values);
        String memory = text.apply("Resource_List.mem");
        Resources totals = Resources.ofCores(size.cores())
                .plus(ResourceKind.MEMORY.of(PbsSizes.isSize(memory) ? PbsSizes.bytes(memory) >> 20 : 0))
                .plus(ResourceKind.GPUS.of(size.gpus()));
        String exit = text.apply("Exit_status");
        // Torque gives the status 0 also to a job that was deleted while it waited.
        Kind end = endOf(
                started == 0 && exit.matches("0?") ? TERMINATED : exit,
                values.containsKey("exec_vnode"),
                deleted.remove(id),
                started > 0 && limit > 0 && ended - started >= limit);
        return new JobReport(
                new JobIdentity(
                        JobIdentity.idOf(id),
                        time.applyAsLong("ctime") > 0 ? time.applyAsLong("ctime") : time.applyAsLong("qtime"),
                        text.apply("user"),
                        text.apply("jobname"),
                        text.apply("account"),
                        ""),
                JobShape.of(
                        id,
                        text.apply("queue"),
                        limit,
                        size.nodes(),
                        totals,
                        started > 0 ? size.nodeNames() : List.of()),
                started,
                ended,
                end,
                end == Kind.FAILED ? "exit status " + exit : "",
                JobStep.Source.LOGGED);
    }

    /** Moab and Maui end a job at its limit by deleting it. PBS and Torque number their own causes differently. */
    private static Kind endOf(String exit, boolean isPbs, boolean wasDeleted, boolean reachedLimit) {
        if (exit.equals(isPbs ? "-29" : "-11") || (reachedLimit && (exit.equals(TERMINATED) || exit.equals(KILLED)))) {
            return Kind.TIMEOUT;
        }
        if (exit.equals(TERMINATED) || (wasDeleted && !exit.equals("0"))) {
            return Kind.CANCELLED;
        }
        if (exit.equals(isPbs ? "-27" : "-10")) {
            return Kind.OUT_OF_MEMORY;
        }
        return exit.isEmpty() ? Kind.UNKNOWN_END : exit.equals("0") ? Kind.COMPLETED : Kind.FAILED;
    }
}
