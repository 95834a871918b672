package org.placewright.model.format.workload;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.io.PbsValues;
import org.placewright.model.format.io.Place;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.text.Refusal;

/** The accounting log of PBS or Torque. A job's end record has all that a replay needs. */
final class AccountingLog extends LogReader {
    private static final Pattern RECORD = Pattern.compile(
            "\\s*\\d\\d/\\d\\d/\\d{4} \\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?;([A-Za-z]);([^;]*);(.*)", Pattern.DOTALL);
    private static final Pattern PAIR = Pattern.compile("(?<!\\S)([\\w.]++)=(?:\"([^\"]*+)\"|'([^']*+)'|(\\S*+))");
    private static final Pattern PPN = Pattern.compile(":ppn=(\\d{1,5})");

    private final Map<String, Integer> firstLines = new HashMap<>();
    private final Set<String> ended = new HashSet<>();
    /** A server gives an id again when its numbers wrap, or when it is set up anew. */
    private final Set<String> records = new HashSet<>();

    AccountingLog(Path path) {
        super(path);
    }

    static boolean starts(String line) {
        return RECORD.matcher(line).matches();
    }

    @Override
    void read(String line, Place place) {
        Matcher record = RECORD.matcher(line);
        if (!record.matches()) {
            if (!line.isBlank()) {
                skips.other(place.line(), "it is not of the form 'date time;type;id;text'");
            }
            return;
        }
        String id = record.group(2);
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

    private void end(String id, String text, Place place) {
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
        ToLongFunction<String> number = key ->
                values.getOrDefault(key, "").matches("\\d{1,12}") ? Long.parseLong(values.getOrDefault(key, "")) : 0;
        if (id.contains("[]")) {
            skips.other(place.line(), "the summary of an array, whose jobs have records of their own");
        } else if (!records.add(id + " " + values.get("start"))) {
            skips.other(place.line(), "it repeats an earlier record");
        } else {
            try {
                long nodes = number.applyAsLong("unique_node_count") > 0
                        ? number.applyAsLong("unique_node_count")
                        : hosts(values);
                long cores = number.applyAsLong("total_execution_slots") > 0
                        ? number.applyAsLong("total_execution_slots")
                        : Math.max(
                                slots(values.getOrDefault("Resource_List.nodes", "1")),
                                Math.max(
                                        number.applyAsLong("Resource_List.ncpus"),
                                        number.applyAsLong("Resource_List.procs")));
                long submitted = LongStream.of(
                                number.applyAsLong("etime"), number.applyAsLong("qtime"), number.applyAsLong("ctime"))
                        .filter(time -> time > 0)
                        .findFirst()
                        .orElse(0);
                add(
                        id,
                        place,
                        new JobTimes(
                                submitted,
                                number.applyAsLong("start"),
                                number.applyAsLong("end"),
                                PbsValues.seconds(values.getOrDefault("Resource_List.walltime", "0"))),
                        (int) Math.min(Integer.MAX_VALUE, cores),
                        (int) Math.min(Integer.MAX_VALUE, nodes),
                        LoggedJobs.by(values.getOrDefault("user", ""), values.getOrDefault("queue", "")));
            } catch (Refusal unreadable) {
                skips.job(place.line(), unreadable.reason());
            }
        }
    }

    private static long hosts(Map<String, String> values) {
        return Stream.of(values.getOrDefault("exec_vnode", values.getOrDefault("exec_host", ""))
                        .split("\\+", -1))
                .map(part -> part.replaceAll("^\\(|[:/)].*", ""))
                .filter(host -> !host.isEmpty())
                .distinct()
                .count();
    }

    /** Of Torque's {@code 2:ppn=8+n7:ppn=4}. */
    private static long slots(String nodes) {
        return Stream.of(nodes.split("\\+", -1))
                .mapToLong(part -> (part.matches("\\d{1,7}(:.*)?") ? Long.parseLong(part.split(":", -1)[0]) : 1)
                        * PPN.matcher(part)
                                .results()
                                .mapToLong(ppn -> Long.parseLong(ppn.group(1)))
                                .findFirst()
                                .orElse(1))
                .sum();
    }

    @Override
    void finish() {
        firstLines.values().forEach(line -> skips.job(line, "it has no end record in this log"));
    }
}
