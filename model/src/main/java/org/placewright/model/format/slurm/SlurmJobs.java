package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.format.exchange.NodeListing;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.job.Submission;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/**
 * Reads {@code squeue}: its usual and long tables, any format with a heading and a delimiter, and its JSON. It gives a job's
 * cores only in all, so they are taken to lie evenly on its nodes.
 */
public final class SlurmJobs {
    private static final Pattern HEADING = Pattern.compile("(?m)^(?=.*\\bJOBID\\b)(?=.*\\b(?:ST|STATE)\\b)[^=\\n]*$");
    private static final Pattern DELIMITER = Pattern.compile("(?:JOBID|STATE)([^\\sA-Z]+)[A-Z]");
    private static final Pattern JSON_JOBS = Pattern.compile("\"jobs\"\\s*:\\s*\\[\\s*(?:]|\\{)");
    private static final Pattern GPUS = Pattern.compile("gpu((?::[A-Za-z][\\w.-]*)?(?:[:=]\\d+)?)");
    private static final Set<String> UNSET = Set.of("", "(null)", "N/A", "n/a", "NOT_SET", "INVALID");
    private static final List<String> JSON_KEYS = List.of(
            "JOBID job_id",
            "NAME name",
            "USER user_name",
            "PARTITION partition",
            "STATE job_state",
            "REASON state_reason",
            "NODELIST nodes",
            "NODES node_count",
            "CPUS cpus",
            "TIME_LIMIT time_limit",
            "SUBMIT_TIME submit_time",
            "START_TIME start_time",
            "END_TIME end_time",
            "FEATURES features",
            "TRES_PER_NODE tres_per_node");

    private record Row(Place place, Map<String, String> values) {}

    private SlurmJobs() {}

    /** With a delimiter that no user can foresee, no job's name can pass for a further field or job. */
    public static String format(String delimiter) {
        return Stream.of("%i %T %P %u %D %C %l %V %S %e %N %n %r %f %b %h %j".split(" ", -1))
                .collect(Collectors.joining(delimiter, "", delimiter));
    }

    public static boolean isListing(SourceFile file) {
        return DocReader.looksLikeJson(file)
                ? file.shows(JSON_JOBS) && !file.text().contains("\"real_memory\"")
                : file.shows(HEADING);
    }

    /** Slurm lists no jobs with its nodes. */
    static NodeListing nodeListing(List<ConfLine> records) {
        return new NodeListing(
                records.stream()
                        .filter(record -> record.kind().equals("nodename"))
                        .map(record -> new SiteNode(
                                record.subject(),
                                states(record.get("State").orElse("")),
                                record.get("ActiveFeatures")
                                        .map(list -> list.equals("(null)") ? List.of() : Words.list(list)),
                                KnownAmounts.UNKNOWN))
                        .toList(),
                List.of());
    }

    private static Set<SiteNode.State> states(String shown) {
        Set<SiteNode.State> states = EnumSet.noneOf(SiteNode.State.class);
        for (String word : shown.split("[^A-Z_]+", -1)) {
            switch (word) {
                case "DRAIN", "DRAINED", "DRAINING", "FAIL", "FAILING" -> states.add(SiteNode.State.DRAINED);
                case "DOWN" -> states.add(SiteNode.State.SET_DOWN);
                case "RESERVED", "MAINT", "MAINTENANCE" -> states.add(SiteNode.State.RESERVED);
                default -> {}
            }
        }
        return states;
    }

    /** A table that gives only how long a job has run counts back from the time of reading. */
    public static List<Job> read(SourceFile file, long now) {
        if (DocReader.looksLikeJson(file)) {
            Doc.Fields root =
                    DocReader.read(file, (key, earlier, later) -> later).asFields();
            return jobs(
                    root.items("jobs").stream()
                            .map(job -> new Row(job.place(), SlurmJson.values(job.asFields(), JSON_KEYS)))
                            .toList(),
                    now);
        }
        List<String> lines = file.lines();
        int first = IntStream.range(0, lines.size())
                .filter(at -> HEADING.matcher(lines.get(at)).matches())
                .findFirst()
                .orElseThrow(() -> file.place(0).error("squeue's heading is missing"));
        Optional<String> delimiter = DELIMITER
                .matcher(lines.get(first))
                .results()
                .map(found -> found.group(1))
                .findFirst();
        Pattern separator = Pattern.compile(delimiter.map(Pattern::quote).orElse("\\s+"));
        Function<String, List<String>> split = line -> List.of(separator.split(line.strip(), -1));
        List<String> columns =
                split.apply(lines.get(first)).stream().map(String::strip).toList();
        List<Row> rows = new ArrayList<>();
        for (int at = first + 1; at < lines.size(); at++) {
            Place place = file.place(at + 1);
            String record = lines.get(at);
            if (record.isBlank() || record.strip().equals(lines.get(first).strip())) {
                continue;
            }
            List<String> fields = delimiter.isPresent() ? split.apply(record) : spaced(record, columns);
            while (delimiter.isPresent() && fields.size() < columns.size() && at + 1 < lines.size()) {
                record += " " + lines.get(++at);
                fields = split.apply(record);
            }
            if (fields.size() != columns.size()) {
                throw place.error(
                        fields.size() < columns.size()
                                ? "this job has fewer fields than the heading; the output seems to be cut short"
                                : "this job has more fields than the heading; choose a delimiter that no name or constraint holds");
            }
            Map<String, String> values = new HashMap<>();
            for (int column = 0; column < columns.size(); column++) {
                values.putIfAbsent(columns.get(column), fields.get(column).strip());
            }
            rows.add(new Row(place, values));
        }
        return jobs(rows, now);
    }

    private static List<Job> jobs(List<Row> rows, long now) {
        InputSizeGuard.take(count -> rows.forEach(row -> Stream.of("NODELIST", "NODELIST(REASON)")
                .map(key -> row.values().getOrDefault(key, ""))
                .filter(list -> !list.startsWith("("))
                .forEach(list -> count.nodes(row.place(), row.place().locate(() -> HostList.parse(list))))));
        return rows.stream()
                .map(row -> row.place().locate(() -> job(row.values(), now)))
                .toList();
    }

    /** In a table only the name, and the reason in brackets at the end, can hold spaces. */
    private static List<String> spaced(String record, List<String> columns) {
        int reason = record.stripTrailing().endsWith(")")
                ? record.indexOf(" (", Math.max(0, record.lastIndexOf(':', record.lastIndexOf(" ("))))
                : -1;
        List<String> fields = new ArrayList<>(List.of(
                (reason < 0 ? record : record.substring(0, reason)).strip().split("\\s+", -1)));
        if (reason >= 0) {
            fields.add(record.substring(reason).strip());
        }
        int name = columns.indexOf("NAME");
        while (name >= 0 && fields.size() > columns.size()) {
            fields.set(name, fields.get(name) + " " + fields.remove(name + 1));
        }
        return fields;
    }

    private static Job job(Map<String, String> values, long now) {
        UnaryOperator<String> text = keys -> Stream.of(keys.split(" ", -1))
                .map(key -> values.getOrDefault(key, ""))
                .filter(value -> !UNSET.contains(value))
                .findFirst()
                .orElse("");
        String last = text.apply("NODELIST(REASON)");
        String reason = last.startsWith("(") ? last.replaceAll("^\\(|\\)$", "") : text.apply("REASON");
        JobState state = state(text.apply("STATE ST"), reason);
        List<String> nodes = state.isWaiting()
                ? List.of()
                : HostList.expand(last.isEmpty() || last.startsWith("(") ? text.apply("NODELIST") : last);
        int count = text.apply("NODES").isEmpty()
                ? 0
                : SlurmValues.nodeCount(text.apply("NODES").split("-", -1)[0]);
        int cpus = text.apply("CPUS").isEmpty() ? 0 : SlurmValues.nodeCount(text.apply("CPUS"));
        Map<String, Integer> cores = new LinkedHashMap<>();
        IntStream.range(0, nodes.size())
                .forEach(at -> cores.put(nodes.get(at), (cpus + nodes.size() - 1 - at) / nodes.size()));
        long started = SlurmValues.instant(text.apply("START_TIME"))
                .orElseGet(() -> text.apply("TIME").isEmpty()
                        ? 0
                        : now - SlurmTime.seconds(text.apply("TIME")).orElse(0));
        String limit = text.apply("TIME_LIMIT TIME_LIMI");
        List<String> options = new ArrayList<>();
        options.add(count > 1 || cpus < 2 ? "--nodes=" + Math.max(1, count) : "");
        options.add(cpus > 0 ? "--ntasks=" + cpus : "");
        options.add(text.apply("FEATURES").isEmpty() ? "" : "--constraint=" + text.apply("FEATURES"));
        options.add(
                text.apply("REQ_NODES").isEmpty() || !state.isWaiting() ? "" : "--nodelist=" + text.apply("REQ_NODES"));
        options.add(text.apply("OVER_SUBSCRIBE").equals("NO") ? "--exclusive" : "");
        GPUS.matcher(text.apply("TRES_PER_NODE"))
                .results()
                .limit(1)
                .forEach(gpus -> options.add("--gres=gpu" + gpus.group(1).replace('=', ':')));
        options.removeIf(String::isEmpty);
        Request request = ListedJobs.sized(count, cpus)
                .named(text.apply("NAME"), text.apply("USER"))
                .inQueues(Words.list(text.apply("PARTITION")))
                .withOptions(List.of(new JobOption.Unparsed(Submission.Syntax.SLURM, options)));
        return ListedJobs.of(
                SiteFacts.of(Names.checked("job", text.apply("JOBID"))),
                request,
                state,
                PendingReasons.of(reason),
                new JobTimes(
                        SlurmValues.instant(text.apply("SUBMIT_TIME")).orElse(0),
                        state.isWaiting() ? 0 : started,
                        state.isFinished()
                                ? SlurmValues.instant(text.apply("END_TIME")).orElse(0)
                                : 0,
                        limit.matches("[\\d:-]+") ? SlurmTime.seconds(limit).orElse(0) : 0),
                ListedJobs.ofCores(cores));
    }

    private static JobState state(String shown, String reason) {
        return switch (shown.split(",", -1)[0]) {
            case "PD", "PENDING", "RQ", "RF", "REQUEUED", "REQUEUE_FED" ->
                reason.startsWith("JobHeld") ? JobState.HELD : JobState.QUEUED;
            case "RH", "RD", "SE", "REQUEUE_HOLD", "RESV_DEL_HOLD", "SPECIAL_EXIT", "S", "SUSPENDED", "SUSPENDE" ->
                JobState.HELD;
            case "CD", "COMPLETED", "COMPLETE" -> JobState.COMPLETED;
            case "CA", "CANCELLED", "CANCELLE", "RV", "REVOKED" -> JobState.CANCELLED;
            case "TO", "TIMEOUT", "DL", "DEADLINE" -> JobState.TIMEOUT;
            case "F",
                    "FAILED",
                    "NF",
                    "NODE_FAIL",
                    "NODE_FAI",
                    "BF",
                    "BOOT_FAIL",
                    "OOM",
                    "OUT_OF_MEMORY",
                    "OUT_OF_M",
                    "PR",
                    "PREEMPTED" -> JobState.FAILED;
            default -> JobState.RUNNING;
        };
    }
}
