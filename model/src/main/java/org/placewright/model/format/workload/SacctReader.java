package org.placewright.model.format.workload;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.job.Request;
import org.placewright.model.replay.LogDetail;
import org.placewright.model.replay.RunLog;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.replay.Trace;
import org.placewright.model.text.Refusal;

/** The output of one or several runs of sacct. A text may hold a line break, so a record with too few fields takes in the next line. */
final class SacctReader extends LogReader {
    static final String ADVICE =
            "sacct -aXP -S DATE -o JobID,User,Account,Partition,QOS,Submit,Eligible,Start,End,Elapsed,Timelimit,NCPUS,NNodes,ReqTRES,Constraints,NodeList";
    private static final int MOST_REMEMBERED = 20_000;
    private static final int MOST_LINES = 1000;
    private static final int LONGEST_PENDING = 1 << 16;
    private static final Pattern STEP = Pattern.compile("\\s*\\d[\\d_+]*\\.\\S");

    private record Attempt(SacctRecord record, Place place, JobTimes times) {}

    private record Like(Request unsized, SacctNeeds needs, int asked, int held, int nodes) {}

    private final Cache<Like, Request> requests = Caffeine.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .executor(Runnable::run)
            .build();
    private final Map<String, Attempt> brokenOff = new LinkedHashMap<>();
    private final LogBeginning beginning = new LogBeginning();
    private final Set<String> seen = new HashSet<>();
    private final SacctTimes dates = new SacctTimes();
    private final StringBuilder pending = new StringBuilder();
    private int pendingLines;
    private Place start = new Place("", 0);
    private @Nullable SacctTable table;
    private Optional<SacctTable> latest = Optional.empty();
    private Optional<InputError> lackedColumn = Optional.empty();

    SacctReader(SkippedLines skips) {
        super(skips);
    }

    /** Whether an output that can be replayed starts at this line, with its heading or as a record of the format. */
    boolean startsAt(String line, Place place, SacctFormat format) {
        Optional<SacctTable> found = SacctTable.ofHeading(line)
                .or(() -> format.columns().isEmpty() ? Optional.empty() : SacctTable.ofRecord(line, format))
                // What looked like a prompt may have been a line of a job's text.
                .or(() -> latest.filter(earlier -> earlier.goesOnWith(line)));
        table = found.filter(layout -> hasAllColumns(layout.columns(), place)).orElse(null);
        latest = Optional.ofNullable(table).or(() -> latest);
        found.filter(any -> table != null).ifPresent(layout -> details.addAll(SacctNeeds.detailsOf(layout.columns())));
        return table != null;
    }

    /** Why the first output that could not be replayed was left out. */
    Optional<InputError> lackedColumn() {
        return lackedColumn;
    }

    private boolean hasAllColumns(List<String> columns, Place place) {
        Optional<String> lacking = SacctRecord.NEEDED.stream()
                .filter(any -> Stream.of(any.toLowerCase(Locale.ROOT).split(" or ", -1))
                        .noneMatch(columns::contains))
                .findFirst();
        lackedColumn = lackedColumn.or(
                () -> lacking.map(column -> place.error("a replay needs the column " + column + "; use: " + ADVICE)));
        return lacking.isEmpty();
    }

    @Override
    void read(String line, Place place) {
        if (SacctTable.ofHeading(line).isPresent()) {
            finish();
            if (!startsAt(line, place, SacctFormat.UNKNOWN)) {
                skips.outside(place.line());
            }
            return;
        }
        SacctTable layout = table;
        if (line.isBlank() && (layout == null || pendingLines == 0)) {
            return;
        }
        if (layout == null) {
            skips.outside(place.line());
        } else if (!layout.takesRule(line)) {
            readRecord(line, place, layout);
        }
    }

    private void readRecord(String line, Place place, SacctTable layout) {
        List<String> fields = layout.fields(line);
        int needed = layout.columns().size();
        if (pendingLines >= MOST_LINES
                || pending.length() > LONGEST_PENDING
                || fields.size() >= needed
                || layout.isPadded()) {
            finish();
        }
        if (pendingLines == 0) {
            start = place;
        } else {
            fields = layout.fields(pending + "\n" + line);
        }
        if (fields.size() >= needed) {
            pending.setLength(0);
            pendingLines = 0;
            layout.values(fields)
                    .map(SacctRecord::new)
                    .ifPresentOrElse(
                            this::job,
                            () -> skips.job(
                                    start.line(),
                                    "its fields do not fit the " + (layout.hasHeading() ? "heading" : "format")));
        } else if (pendingLines == 0
                && !Character.isDigit(line.strip().charAt(0))
                && (fields.size() == 1 || (layout.isPadded() && !line.contains(":")))) {
            skips.outside(place.line());
        } else if (layout.isPadded() && STEP.matcher(line).lookingAt()) {
            skips.other(place.line(), "a step of a job");
        } else {
            pending.append(pendingLines++ == 0 ? "" : "\n").append(line);
        }
    }

    @Override
    void finish() {
        if (pendingLines > 0) {
            skips.job(start.line(), "the record is cut short");
            pending.setLength(0);
            pendingLines = 0;
        }
    }

    private void job(SacctRecord record) {
        if (record.id().contains(".")) {
            skips.other(start.line(), "a step of a job");
        } else if (!record.id().endsWith("+") && !seen.add(record.key())) {
            skips.other(start.line(), "it repeats an earlier record");
        } else {
            try {
                take(record);
            } catch (Refusal unreadable) {
                skips.job(start.line(), unreadable.reason());
            }
        }
    }

    /** The runs of a job that was requeued make one job, which waited until the first and is as long as the last. */
    private void take(SacctRecord record) {
        JobTimes own = record.times(dates);
        RunLog log = runs;
        if (log != null) {
            // A job that was cancelled while it waited has a start, and no nodes.
            boolean ran = !record.first("nodelist").startsWith("None");
            int cores = record.cores(own);
            addRun(
                    log,
                    record.id(),
                    start,
                    ran ? own : new JobTimes(own.submitted(), 0, 0, 0),
                    cores,
                    record.hasStart() ? record.nodeNames() : List.of(),
                    request(record, cores),
                    record.wasBrokenOff());
            return;
        }
        Attempt earlier = brokenOff.remove(record.id());
        if (earlier != null) {
            skips.other(start.line(), "a further run of a job, whose last run counts");
        }
        Attempt run = earlier == null
                ? new Attempt(record, start, own)
                : own.ended() <= own.started() || own.started() == 0
                        ? earlier
                        : new Attempt(
                                record,
                                earlier.place,
                                new JobTimes(
                                        earlier.times.submitted(),
                                        earlier.times.started(),
                                        earlier.times.started() + own.ended() - own.started(),
                                        own.limit()));
        if (record.wasBrokenOff()) {
            brokenOff.put(record.id(), run);
        } else {
            add(run);
        }
    }

    private Request request(SacctRecord record, int cores) {
        return requests.get(
                new Like(record.unsized(), record.needs(), record.askedCores(), cores, Math.min(record.nodes(), cores)),
                like -> like.needs.addTo(like.unsized, like.asked, like.held, like.nodes));
    }

    private void add(Attempt run) {
        SacctRecord record = run.record;
        try {
            int cores = record.cores(run.times);
            int nodes = Math.min(record.nodes(), cores);
            if (record.hasStart()) {
                details.add(LogDetail.START);
            }
            Request request = request(record, cores);
            if (add(record.id(), run.place, run.times, cores, nodes, request) && record.hasStart()) {
                beginning.add(run.place.line(), run.times, record::nodeNames);
            }
        } catch (Refusal unreadable) {
            skips.job(run.place.line(), unreadable.reason());
        }
    }

    @Override
    Trace trace() {
        brokenOff.values().forEach(this::add);
        brokenOff.clear();
        return new Trace(jobs, skips, details, beginning.found());
    }
}
