package org.placewright.model.format.workload;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.io.Place;
import org.placewright.model.job.Request;
import org.placewright.model.replay.LogDetail;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.text.PbsValues;
import org.placewright.model.text.Refusal;

/** The accounting log of PBS or Torque. A job's end record has all that a replay needs. */
final class AccountingLog extends LogReader {
    static final Pattern RECORD = Pattern.compile(
            "\\s*\\d\\d/\\d\\d/\\d{4} \\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?;([A-Za-z]);([^;]*);(.*)", Pattern.DOTALL);
    private static final Pattern PAIR = Pattern.compile("(?<!\\S)([\\w.]++)=(?:\"([^\"]*+)\"|'([^']*+)'|(\\S*+))");
    private static final Pattern DATED = Pattern.compile("\\s*\\d");

    private final Map<String, Integer> firstLines = new HashMap<>();
    private final Set<String> ended = new HashSet<>();

    private record Start(String text, Place place) {}

    /** Of the jobs that still run, for an audit. */
    private final Map<String, Start> lastStarts = new LinkedHashMap<>();
    /** A server gives an id again when its numbers wrap, or when it is set up anew. */
    private final Set<String> records = new HashSet<>();

    AccountingLog(SkippedLines skips) {
        super(skips);
        details.addAll(List.of(LogDetail.START, LogDetail.MEMORY, LogDetail.GPUS, LogDetail.EXCLUSIVENESS));
    }

    static boolean starts(String line) {
        return RECORD.matcher(line).matches();
    }

    @Override
    void read(String line, Place place) {
        Matcher record = RECORD.matcher(line);
        if (!record.matches()) {
            if (!line.isBlank() && !DATED.matcher(line).lookingAt() && !line.contains(";") && !line.contains("=")) {
                skips.outside(place.line());
            } else if (!line.isBlank()) {
                skips.other(place.line(), "it is not of the form 'date time;type;id;text'");
            }
            return;
        }
        String id = record.group(2);
        if (runs != null && record.group(1).equals("S")) {
            lastStarts.put(id, new Start(record.group(3), place));
        } else if (record.group(1).matches("[AER]")) {
            lastStarts.remove(id);
        }
        if (record.group(1).matches("[QS]") && !ended.contains(id)) {
            firstLines.putIfAbsent(id, place.line());
        } else if (record.group(1).equals("R")) {
            skips.other(place.line(), "a run that was broken off; the job's last run counts");
        } else if (record.group(1).equals("E")) {
            firstLines.remove(id);
            ended.add(id);
            end(id, record.group(3), place);
        }
    }

    /** The values of a record, by their keys. */
    static Map<String, String> values(String text) {
        Map<String, String> values = new HashMap<>();
        PAIR.matcher(text)
                .results()
                .forEach(pair -> values.putIfAbsent(
                        pair.group(1),
                        Stream.of(2, 3, 4)
                                .map(pair::group)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse("")));
        return values;
    }

    private void end(String id, String text, Place place) {
        Map<String, String> values = values(text);
        ToLongFunction<String> number = key ->
                values.getOrDefault(key, "").matches("\\d{1,12}") ? Long.parseLong(values.getOrDefault(key, "")) : 0;
        if (id.contains("[]")) {
            skips.other(place.line(), "the summary of an array, whose jobs have records of their own");
        } else if (runs == null && !records.add(id + " " + values.get("start"))) {
            skips.other(place.line(), "it repeats an earlier record");
        } else {
            try {
                PbsRecordSize size = new PbsRecordSize(values);
                long used = values.containsKey("resources_used.walltime")
                                && !(values.containsKey("start") && values.containsKey("end"))
                        ? PbsValues.seconds(values.getOrDefault("resources_used.walltime", "0"))
                        : 0;
                long started = values.containsKey("start") || used == 0
                        ? number.applyAsLong("start")
                        : number.applyAsLong("end") - used;
                long finished = values.containsKey("end") || used == 0 ? number.applyAsLong("end") : started + used;
                long submitted = LongStream.of(
                                number.applyAsLong("etime"), number.applyAsLong("qtime"), number.applyAsLong("ctime"))
                        .filter(time -> time > 0)
                        .findFirst()
                        .orElse(0);
                JobTimes times = new JobTimes(
                        submitted,
                        started,
                        finished,
                        PbsValues.seconds(values.getOrDefault("Resource_List.walltime", "0")));
                Request request = size.needs()
                        .addTo(
                                LoggedJobs.by(values.getOrDefault("user", ""), values.getOrDefault("queue", ""))
                                        .with(
                                                Request.Flag.WHOLE_NODES,
                                                values.getOrDefault("Resource_List.place", "")
                                                        .contains("excl")),
                                size.cores(),
                                Math.min(size.nodes(), size.cores()));
                if (runs == null) {
                    add(id, place, times, size.cores(), size.nodes(), request);
                } else {
                    addRun(runs, id, place, times, size.cores(), size.nodeNames(), request, false);
                }
            } catch (Refusal unreadable) {
                skips.job(place.line(), unreadable.reason());
            }
        }
    }

    @Override
    void finish() {
        lastStarts.forEach((id, start) -> {
            firstLines.remove(id);
            end(id, start.text, start.place);
        });
        lastStarts.clear();
        firstLines.values().forEach(line -> skips.job(line, "it has no end record in this log"));
    }
}
