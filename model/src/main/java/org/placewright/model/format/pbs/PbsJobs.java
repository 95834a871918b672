package org.placewright.model.format.pbs;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.format.exchange.NodeListing;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.format.io.PbsValues;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.job.Submission;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The jobs of PBS and Torque: from {@code qstat -f}, as text or JSON, or as {@code pbsnodes} lists them on their nodes. */
public final class PbsJobs {
    private static final Pattern TEXT = Pattern.compile("(?m)^Job Id: \\S");
    private static final Pattern JSON = Pattern.compile("\"Jobs\"\\s*:\\s*\\{");
    private static final Pattern ATTRIBUTE = Pattern.compile(" *([A-Za-z][\\w.-]*) = ?(.*)");
    private static final Pattern ON_A_NODE = Pattern.compile("(?:([\\d,-]++)/)?(\\d[^\\s,/]*+)(?:/\\d++)?");
    private static final Pattern ON_A_HOST = Pattern.compile("([^/]+)(?:/([\\d,-]+)(?:\\*(\\d{1,6}))?)?");
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("EEE MMM d HH:mm:ss uuuu", Locale.ENGLISH);
    private static final List<String> SIZE_RESOURCES = List.of("select", "place", "nodes", "procs");

    private PbsJobs() {}

    public static boolean isListing(SourceFile file) {
        return file.shows(DocReader.looksLikeJson(file) ? JSON : TEXT);
    }

    /** The zone is that in which qstat ran. */
    public static List<Job> read(SourceFile file, ZoneId zone) {
        // A reading has no place for warnings about a listing of jobs.
        ImportBuilder builder = new ImportBuilder("jobs", new ImportMessages(), List.of(), Optional.empty());
        return (DocReader.looksLikeJson(file) ? PbsJson.jobs(file, builder) : records(file))
                .stream()
                        .filter(job -> !(job.name().contains("[]")
                                && job.text("job_state").equals("B")))
                        .map(job -> job.place().locate(() -> job(job, zone)))
                        .toList();
    }

    /** The state is that of {@link NodeStates#asPassing}. */
    static NodeListing nodeListing(ServerState state) {
        return new NodeListing(
                state.all(ServerState.Kind.NODE).stream()
                        .map(node -> new SiteNode(
                                node.name(),
                                NodeStates.isOffline(node) ? Set.of(SiteNode.State.DRAINED) : Set.of(),
                                Optional.empty(),
                                KnownAmounts.UNKNOWN))
                        .toList(),
                jobsOn(state));
    }

    private static List<Job> jobsOn(ServerState state) {
        return ListedJobs.onNodes(state.all(ServerState.Kind.NODE).stream()
                .flatMap(node -> ON_A_NODE
                        .matcher(node.text("jobs"))
                        .results()
                        .map(job -> new ListedJobs.OnNode(
                                job.group(2),
                                "",
                                0,
                                node.name(),
                                job.group().contains("/")
                                        ? KnownAmounts.UNKNOWN.with(
                                                ResourceKind.CORES, job.group(1) != null ? slots(job.group(1)) : 1)
                                        : KnownAmounts.UNKNOWN))));
    }

    private static List<ServerState.Entry> records(SourceFile file) {
        List<ServerState.Entry> jobs = new ArrayList<>();
        List<String> lines = file.lines();
        String key = "";
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at);
            Matcher attribute = ATTRIBUTE.matcher(line.stripTrailing());
            if (line.startsWith("Job Id: ")) {
                jobs.add(new ServerState.Entry(
                        line.substring("Job Id: ".length()).strip(), file.place(at + 1)));
                key = "";
            } else if (!jobs.isEmpty() && attribute.matches()) {
                key = jobs.get(jobs.size() - 1).get(attribute.group(1)).isPresent() ? "" : attribute.group(1);
                if (!key.isEmpty()) {
                    jobs.get(jobs.size() - 1).set(key, attribute.group(2));
                }
            } else if (!key.isEmpty() && !key.equals("Variable_List")) {
                ServerState.Entry job = jobs.get(jobs.size() - 1);
                job.set(key, job.text(key) + line.strip());
            }
        }
        return jobs;
    }

    private static Job job(ServerState.Entry job, ZoneId zone) {
        JobState state = switch (job.text("job_state")) {
            case "Q", "W", "T", "B" -> JobState.QUEUED;
            case "H", "S", "U" -> JobState.HELD;
            case "R", "E" -> JobState.RUNNING;
            default -> job.text("exit_status").matches("0|") ? JobState.COMPLETED : JobState.FAILED;
        };
        Map<String, Integer> cores = state.isWaiting() ? Map.of() : cores(job);
        if (job.text("job_state").isEmpty()
                || job.text("queue").isEmpty()
                || (state == JobState.RUNNING && cores.isEmpty())) {
            throw new Refusal(
                    "job " + job.name() + " lacks its state, queue or nodes; the output seems to be cut short");
        }
        ToLongFunction<String> time = keys -> Stream.of(keys.split(" ", -1))
                .map(job::text)
                .filter(text -> !text.isEmpty())
                .mapToLong(text -> instant(text, zone))
                .findFirst()
                .orElse(0);
        ToIntFunction<String> count = key -> job.text(key).matches("\\d{1,9}") ? Integer.parseInt(job.text(key)) : 0;
        List<String> options = SIZE_RESOURCES.stream()
                .filter(name -> !(name.equals("nodes")
                        && job.get("Resource_List.select").isPresent()))
                .flatMap(name -> job.get("Resource_List." + name).stream()
                        .flatMap(value -> Stream.of("-l", name + "=" + value.value())))
                .toList();
        Request request = ListedJobs.sized(
                        count.applyAsInt("Resource_List.nodect"), count.applyAsInt("Resource_List.ncpus"))
                .named(job.text("Job_Name"), job.text("Job_Owner").split("@", -1)[0])
                .inQueues(Words.list(job.text("queue")))
                .withOptions(List.of(new JobOption.Unparsed(Submission.Syntax.PBS, options)));
        return ListedJobs.of(
                SiteFacts.of(job.name()),
                request,
                state,
                state.isWaiting() ? job.text("comment").replaceFirst("^Not Running: ", "") : "",
                new JobTimes(
                        time.applyAsLong("ctime qtime"),
                        state.isWaiting() ? 0 : time.applyAsLong("stime start_time"),
                        state.isFinished() ? time.applyAsLong("comp_time obittime mtime") : 0,
                        job.get("Resource_List.walltime")
                                .map(limit -> PbsValues.seconds(limit.value()))
                                .orElse(0L)),
                ListedJobs.ofCores(cores));
    }

    /** From PBS's {@code (a:ncpus=4)+(b:ncpus=2)}, or Torque's {@code a/0-3+b/0+b/1}. */
    private static Map<String, Integer> cores(ServerState.Entry job) {
        Map<String, Integer> cores = new LinkedHashMap<>();
        boolean vnodes = job.get("exec_vnode").isPresent();
        for (String part : job.text(vnodes ? "exec_vnode" : "exec_host")
                .replaceAll("[()]", "")
                .split("\\+", -1)) {
            Matcher host = ON_A_HOST.matcher(part);
            if (vnodes) {
                cores.merge(
                        part.split(":", -1)[0],
                        part.matches(".*:ncpus=\\d{1,6}(:.*)?")
                                ? Integer.parseInt(part.replaceFirst(".*:ncpus=(\\d+).*", "$1"))
                                : 0,
                        Integer::sum);
            } else if (host.matches()) {
                cores.merge(
                        host.group(1),
                        host.group(3) != null
                                ? Integer.parseInt(host.group(3))
                                : host.group(2) != null ? slots(host.group(2)) : 0,
                        Integer::sum);
            }
        }
        return cores;
    }

    private static int slots(String ranges) {
        return Words.list(ranges).stream()
                .map(range -> range.split("-", -1))
                .mapToInt(ends -> Words.integer(ends[ends.length - 1], 0, Hardware.MAX_CORES)
                        - Words.integer(ends[0], 0, Hardware.MAX_CORES)
                        + 1)
                .sum();
    }

    private static long instant(String text, ZoneId zone) {
        try {
            return text.matches("\\d{1,11}")
                    ? Long.parseLong(text)
                    : LocalDateTime.parse(text.strip().replaceAll(" +", " "), DATE)
                            .atZone(zone)
                            .toEpochSecond();
        } catch (DateTimeParseException e) {
            throw new Refusal(Words.quote(text) + " is not a time such as 'Fri Dec 25 10:29:19 2026'", e);
        }
    }
}
